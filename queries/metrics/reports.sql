-- Each capture with its part in the metrics. One that the bench did not make is
-- an unmodified page of the class "other".
--   site: What the capture shares a template with: its source or host. A case stands alone.
--   standing: held-out or developed-on.
CREATE VIEW _subjects AS
SELECT * REPLACE (coalesce(class, 'other') AS class, coalesce(role, 'unmodified') AS role),
  if(class = 'case', page, split_part(page, '/', 1)) AS site,
  if(held_out, 'held-out', 'developed-on') AS standing
FROM captures;

-- How many independent observations some sites are worth, given the observations on each. Those of one site are
-- taken to stand or fall together, so ten sites of one size count as 10, and a site that holds nearly all as about 1.
CREATE MACRO _worth(sizes) AS list_sum(sizes) ** 2 / nullif(list_sum([size ** 2 FOR size IN sizes]), 0);

-- Everything that the metrics count as a report.
--   kind: The check's name, or walk for the walker.
--   reported_as: The kind of finding: the check's name, or no-effect or error for the walker.
CREATE VIEW _reports AS
SELECT capture_id, kind, kind AS reported_as, f.page, f.profile, selector, elements, message, finding_id, json::VARCHAR AS json
FROM findings f JOIN _subjects s USING (capture_id)
WHERE s.command = 'scan'
UNION ALL
SELECT capture_id, 'walk', kind, f.page, s.profile, control, [selector], message, finding_id, '{}'
FROM walk_findings f JOIN _subjects s USING (capture_id);

-- What each check could say of each capture. A capture that was not measured has no row.
--   kind: The check's name, or walk for the walker.
CREATE VIEW _statuses AS
SELECT capture_id, kind, status, decided, judged, abstained, reasons, duration_ms, shared_ms
FROM check_status JOIN _subjects s USING (capture_id)
WHERE s.command = 'scan' AND s.not_measured IS NULL
UNION ALL
SELECT capture_id, 'walk', if(capture_id IN (SELECT capture_id FROM walk_findings), 'findings', 'clean'), walked > 0,
  walked + inferred, usable - walked - inferred, limits_hit, NULL, NULL
FROM walks;

-- The page views that a check decided.
CREATE VIEW _decided AS
SELECT capture_id, kind, page, profile, class, role, site, standing, judged
FROM _statuses JOIN _subjects USING (capture_id)
WHERE decided;

-- Whether a report is also made on the same page when nothing is planted in it.
CREATE VIEW _placed_reports AS
SELECT r.*, s.class, s.role, s.allowed_kinds,
  s.role = 'planted' AND EXISTS (
    FROM _reports twin JOIN _subjects t USING (capture_id)
    WHERE t.role = 'unmodified' AND (twin.page, twin.reported_as, twin.selector) = (r.page, r.reported_as, r.selector)
      AND twin.profile = r.profile
  ) AS there_before
FROM _reports r JOIN _subjects s USING (capture_id);

-- Which report found which known fault. It must be of the fault's kind, name its
-- element and mention its URL, where the fault has those. With neither, a report
-- that the page had anyway proves nothing.
CREATE VIEW _detections AS
SELECT f.capture_id, f.kind AS reported_as, f.form, f.selector AS fault_selector, r.finding_id
FROM _faults f
JOIN _placed_reports r ON r.capture_id = f.capture_id AND r.reported_as = f.kind
WHERE (f.selector = '' OR f.selector = r.selector OR f.selector IN [string_split(e, ' >>> ')[-1] FOR e IN r.elements])
  AND contains(r.json, f.mention)
  AND NOT (r.there_before AND f.selector = '' AND f.mention = '');

-- Each finding with the verdict that the metrics give it.
--   verdict: real or false from a label or a case; planted, side-effect or there-before on a page with known faults; else unlabelled, which never counts as correct.
--   class: The corpus class: case, pair, demo, app, public, or other outside the bench.
--   role: The capture's role.
CREATE VIEW labelled_findings AS
SELECT r.kind, r.reported_as, r.page, r.profile, r.selector,
  CASE
    WHEN EXISTS (FROM _detections d WHERE (d.capture_id, d.finding_id) = (r.capture_id, r.finding_id))
      THEN if(r.role = 'case', 'real', 'planted')
    WHEN r.role = 'reported' THEN 'planted'
    WHEN r.role = 'correct' THEN 'false'
    WHEN r.there_before THEN 'there-before'
    WHEN list_contains(r.allowed_kinds, r.reported_as) THEN 'side-effect'
    -- A case lists only what the default checks find.
    WHEN r.role = 'case' AND r.kind NOT IN (FROM _opt_in) THEN 'false'
    ELSE coalesce(own.verdict, general.verdict, 'unlabelled')
  END AS verdict,
  r.class, r.role, r.message, r.finding_id, r.capture_id
FROM _placed_reports r
-- A label for the finding's profile wins over one for all profiles.
LEFT JOIN labels own ON (own.page, own.kind, own.selector, own.profile) = (r.page, r.reported_as, r.selector, r.profile)
LEFT JOIN labels general ON (general.page, general.kind, general.selector, general.profile) = (r.page, r.reported_as, r.selector, '');

-- The check that gives a kind of finding.
CREATE MACRO _check_of(kind) AS if(kind IN ('no-effect', 'error'), 'walk', kind);

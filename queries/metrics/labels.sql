-- Each label whose page the check decided, and whether the finding is still made.
-- A label on a page, profile or kind that the runs left out has no row, nor has
-- one for all profiles that narrower ones overrule, or one on a control that no walk tried.
--   reported: A finding matches it. A false label that none matches is stale, and a real one is a miss in known_faults.
CREATE VIEW label_use AS
SELECT l.*,
  EXISTS (
    FROM _placed_reports r
    WHERE r.role IN ('unmodified', 'searched') AND (r.page, r.reported_as, r.selector) = (l.page, l.kind, l.selector) AND l.profile IN ('', r.profile)
  ) AS reported
FROM labels l
WHERE EXISTS (
  FROM _decided d JOIN _pages_seen p USING (capture_id)
  WHERE d.role = 'unmodified' AND p.page = l.page AND d.kind = _check_of(l.kind) AND l.profile IN ('', d.profile)
    AND (d.kind <> 'walk' OR EXISTS (
      FROM edges e JOIN states s ON (s.capture_id, s.state_id) = (e.capture_id, e.from_state_id)
      WHERE (e.capture_id, s.page, e.control) = (d.capture_id, l.page, l.selector)
    ))
    AND NOT EXISTS (FROM labels own WHERE (own.page, own.kind, own.selector, own.profile) = (l.page, l.kind, l.selector, d.profile) AND l.profile = '')
)
ORDER BY page, kind, selector, profile;

-- The pages of a capture: its own, and those that a redirect, a step or a walk led to.
CREATE VIEW _pages_seen AS
SELECT capture_id, page FROM captures
UNION SELECT capture_id, page FROM states
UNION SELECT capture_id, page FROM _reports;

-- Each fault that a label calls real, on a page that the runs measured, and whether it was reported. It counts
-- whether or not a check ran for its kind. Under a kind that no check has, any finding on its selector will do.
--   outcome: found or missed.
--   has_check: Its kind is that of a check that ran, or of the walker.
--   class: The corpus class: demo, app, public, or other outside the bench.
--   standing: held-out, if no check was developed on the site; else developed-on.
CREATE VIEW known_faults AS
WITH met AS (
  SELECT l.page, l.kind, l.selector, l.profile, l.note, l.origin, any_value(s.class) AS class, any_value(s.standing) AS standing,
    _check_of(l.kind) IN (SELECT kind FROM _statuses) AS has_check
  FROM labels l JOIN _pages_seen p USING (page) JOIN _subjects s USING (capture_id)
  WHERE l.verdict = 'real' AND s.role = 'unmodified' AND s.not_measured IS NULL AND l.profile IN ('', s.profile)
    AND (s.command = 'walk') = (_check_of(l.kind) = 'walk')
  GROUP BY ALL
)
SELECT m.kind, m.page, m.selector, m.profile,
  if(EXISTS (
    FROM _placed_reports r
    WHERE r.role IN ('unmodified', 'searched') AND r.page = m.page AND m.profile IN ('', r.profile)
      AND (r.reported_as = m.kind OR NOT m.has_check) AND (r.selector = m.selector OR list_contains(r.elements, m.selector))
  ), 'found', 'missed') AS outcome,
  m.has_check, m.class, m.standing, m.note, m.origin
FROM met m
ORDER BY outcome DESC, page, kind, selector, profile;

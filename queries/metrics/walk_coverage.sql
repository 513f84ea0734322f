-- How much of each unmodified app its walk covered.
--   coverage: (walked + inferred) / usable.
--   broken: Controls that it reported.
--   ms_per_action: Real time of the walk for each control that was really tried.
CREATE VIEW walk_coverage AS
SELECT s.page, s.class, w.states, w.walked, w.inferred, w.usable,
  (w.walked + w.inferred) / nullif(w.usable, 0) AS coverage,
  (SELECT count(*) FROM walk_findings f WHERE f.capture_id = w.capture_id) AS broken,
  s.wall_ms / nullif(w.walked, 0) AS ms_per_action,
  w.limits_hit, w.capture_id
FROM walks w JOIN _subjects s USING (capture_id)
WHERE s.role = 'unmodified'
ORDER BY s.page, w.capture_id;

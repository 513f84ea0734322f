-- Are things getting better? Findings for each measured page view, run by run.
--   $tag: The tag that names a release; commit by default.
SELECT r.run_id, r.tags[coalesce($tag, 'commit')] AS release,
  count(DISTINCT c.capture_id) AS views, count(f.kind) AS findings,
  round(findings / nullif(views, 0), 2) AS per_view
FROM runs r
LEFT JOIN captures c ON c.run_id = r.run_id AND c.capture_id IN (SELECT capture_id FROM check_status) AND c.not_measured IS NULL
LEFT JOIN findings f USING (capture_id)
GROUP BY r.run_id, release
ORDER BY r.run_id

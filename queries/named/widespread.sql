-- Which single fix would clear the most pages? One row for each kind and selector, as the latest recording of each page has them.
WITH latest AS (
  SELECT capture_id FROM captures
  WHERE not_measured IS NULL AND capture_id IN (SELECT capture_id FROM check_status)
  QUALIFY run_id = max(run_id) OVER (PARTITION BY page, profile)
)
SELECT kind, selector, count(DISTINCT page) AS pages, min(page) AS example
FROM findings JOIN latest USING (capture_id)
GROUP BY ALL
ORDER BY pages DESC, kind, selector
LIMIT 20

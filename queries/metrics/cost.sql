-- What it costs to record a capture. Percentiles are by nearest rank. Planted
-- pages are left out, since some of them wait on purpose.
--   role: case, unmodified or throttled.
--   captures: Captures that were measured.
--   p50_ms: Median real time.
--   p95_ms: Its 95th percentile.
--   max_ms: The longest.
--   p50_kb: Median size on disk.
CREATE VIEW capture_cost AS
SELECT command, role, cpu_throttle, count(*) AS captures,
  quantile_disc(wall_ms, 0.5) AS p50_ms, quantile_disc(wall_ms, 0.95) AS p95_ms, max(wall_ms) AS max_ms,
  quantile_disc(size_bytes, 0.5) / 1000 AS p50_kb
FROM _subjects
WHERE not_measured IS NULL AND role IN ('case', 'unmodified', 'throttled')
GROUP BY ALL
ORDER BY command, cpu_throttle, role;

-- What it costs to analyse one page view. Percentiles are by nearest rank. Facts
-- that checks share are charged to the first one that needs them.
--   kind: The check's name, or all for the whole: opening the capture, decoding its screenshots, and the checks that are not opt-in.
--   role: case or unmodified.
--   views: Page views on which it ran.
--   p50_ms: Median time.
--   p95_ms: Its 95th percentile.
--   max_ms: The longest.
CREATE VIEW analysis_cost AS
WITH timed AS (
  SELECT capture_id, role, coalesce(kind, 'all') AS kind,
    if(grouping(_statuses.kind) = 0, sum(duration_ms), coalesce(max(shared_ms), 0) + sum(duration_ms) FILTER (_statuses.kind NOT IN (FROM _opt_in))) AS ms
  FROM _statuses JOIN _subjects USING (capture_id)
  WHERE role IN ('unmodified', 'case') AND command = 'scan' AND status <> 'no-evidence'
  GROUP BY GROUPING SETS ((capture_id, role, _statuses.kind), (capture_id, role))
)
SELECT kind, role, count(*) AS views, quantile_disc(ms, 0.5) AS p50_ms, quantile_disc(ms, 0.95) AS p95_ms, max(ms) AS max_ms
FROM timed
GROUP BY ALL
ORDER BY role, p95_ms DESC, kind;

-- Which release introduced each finding that is still there? It gives the first
-- run of the finding's present unbroken stretch, among the runs in which the check
-- decided that page with the settings and ignored things of the latest. last_without is null when none of those lacks it.
--   $tag: The tag that names a release; commit by default.
--   $kind: Only findings of this kind.
WITH seen AS (
  SELECT DISTINCT f.kind, c.page, c.profile, f.selector, f.finding_id, f.run_id
  FROM findings f JOIN captures c USING (capture_id)
), history AS (
  SELECT k.kind, k.page, k.profile, k.finding_id, s.selector, r.started_at,
    coalesce(r.tags[coalesce($tag, 'commit')], r.run_id) AS release,
    [key || '=' || (a.settings ->> ('$."' || key || '"')) FOR key IN json_keys(a.settings) IF starts_with(key, k.kind || '.')] || a.ignored AS terms
  FROM (SELECT DISTINCT kind, page, profile, finding_id FROM seen) k
  JOIN captures c USING (page, profile)
  JOIN check_status st ON st.capture_id = c.capture_id AND st.kind = k.kind AND st.decided
  JOIN runs r ON r.run_id = c.run_id
  JOIN analyses a ON a.analysis_id = st.analysis_id AND a.run_id = c.run_id
  LEFT JOIN seen s ON (s.run_id, s.finding_id, s.page, s.profile) = (c.run_id, k.finding_id, k.page, k.profile)
  QUALIFY terms = arg_max(terms, r.started_at) OVER (PARTITION BY k.finding_id, k.page, k.profile)
), marked AS (
  SELECT *, max(started_at) FILTER (selector IS NULL) OVER (PARTITION BY finding_id, page, profile) AS absent_at
  FROM history
)
SELECT kind, page, profile, arg_max(selector, started_at) AS selector,
  arg_min(release, started_at) FILTER (absent_at IS NULL OR started_at > absent_at) AS introduced_by,
  any_value(release) FILTER (started_at = absent_at) AS last_without
FROM marked
WHERE kind = coalesce($kind, kind)
GROUP BY kind, page, profile, finding_id
HAVING introduced_by IS NOT NULL
ORDER BY kind, page, profile, selector

-- Findings on unmodified pages, by kind and route.
--   kind: The kind of finding.
--   route: The page with its query dropped, and numbers and hashes in its path replaced by :id.
--   findings: How many there are, over all profiles.
--   views: The page views that have any.
CREATE VIEW finding_counts AS
SELECT reported_as AS kind, route_of(page) AS route, count(*) AS findings, count(DISTINCT capture_id) AS views
FROM _placed_reports
WHERE role = 'unmodified'
GROUP BY ALL
ORDER BY findings DESC, kind, route;

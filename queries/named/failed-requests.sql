-- Which requests failed? Those that the page cancelled or the tool blocked are left out.
SELECT portless(r.url, c.url) AS url, r.type, coalesce(r.status::VARCHAR, r.failure) AS result, count(DISTINCT c.page) AS pages
FROM resources r JOIN captures c USING (capture_id)
WHERE r.tool = '' AND (r.status >= 400 OR r.failure <> '' AND NOT r.canceled)
GROUP BY ALL
ORDER BY pages DESC, 1

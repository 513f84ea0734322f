-- What does a clean result leave out? Pages that were not measured, and each reason that a check gave for not deciding.
SELECT 'page' AS what, not_measured AS reason, count(*) AS times, min(page) AS example
FROM captures
WHERE not_measured IS NOT NULL
GROUP BY ALL
UNION ALL
SELECT kind, reason, sum(times), min(page)
FROM (SELECT capture_id, kind, unnest(reasons) AS reason, unnest(reason_counts) AS times FROM check_status)
JOIN captures USING (capture_id)
WHERE not_measured IS NULL
GROUP BY ALL
ORDER BY times DESC, what, reason

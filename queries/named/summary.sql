-- What did the latest run find, and on how many pages?
SELECT kind, severity, count(*) AS findings, count(DISTINCT page) AS pages
FROM findings
WHERE run_id = (SELECT max(run_id) FROM runs)
GROUP BY ALL
ORDER BY findings DESC, kind, severity

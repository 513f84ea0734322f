-- Which findings appear only in the dark colour scheme?
SELECT f.kind, f.page, f.selector
FROM findings f JOIN captures c USING (capture_id)
GROUP BY ALL
HAVING bool_and(c.dark)
ORDER BY ALL

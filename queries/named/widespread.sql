-- Which single fix would clear the most pages? One row for each kind and selector.
SELECT kind, selector, count(DISTINCT page) AS pages, min(page) AS example
FROM findings
GROUP BY ALL
ORDER BY pages DESC, kind, selector
LIMIT 20

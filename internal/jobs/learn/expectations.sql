-- The properties that held in nearly every page view where they were decided.
-- $observations is a file of JSON lines, one for each property of each element of each capture.
SELECT o.route, c.profile, o.element, o.property,
  count(*) FILTER (o.held) AS held,
  count(*) AS views,
  list_sort(list_distinct(list(r.tags['release']))) AS releases
FROM read_json($observations, format = 'newline_delimited',
  columns = {capture_id: 'VARCHAR', route: 'VARCHAR', element: 'VARCHAR', property: 'VARCHAR', held: 'BOOLEAN'}) o
JOIN captures c USING (capture_id)
JOIN runs r USING (run_id)
GROUP BY ALL
HAVING count(*) >= $min_views AND count(*) FILTER (o.held) / count(*) >= $min_share
ORDER BY ALL

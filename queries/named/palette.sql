-- Which values of a CSS property are in use, and on how many elements?
--   $property: The property; color by default.
SELECT s.value, count(*) AS elements, count(DISTINCT capture_id) AS views
FROM nodes n JOIN styles s USING (capture_id, style_id)
WHERE n.type = 'element' AND s.property = coalesce($property, 'color')
GROUP BY ALL
ORDER BY elements DESC, s.value

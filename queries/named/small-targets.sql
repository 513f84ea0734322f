-- Which buttons and links are smaller than 24 by 24 px on a phone? No check asks this; the evidence answers it anyway.
SELECT DISTINCT c.page, n.tag, n.id, n.class, b.width_px, b.height_px
FROM nodes n
JOIN boxes b USING (capture_id, node_id)
JOIN captures c USING (capture_id)
WHERE c.mobile AND n.tag IN ('a', 'button') AND b.width_px BETWEEN 2 AND 23.9 AND b.height_px BETWEEN 2 AND 23.9
ORDER BY ALL

-- Which images are at least twice as wide as they are ever drawn?
SELECT portless(i.url, c.url) AS url, max(i.natural_width_px) AS natural_px, max(b.width_px) AS drawn_px
FROM images i JOIN boxes b USING (capture_id, node_id) JOIN captures c USING (capture_id)
WHERE i.state = 'loaded' AND b.width_px > 0 AND i.url NOT LIKE '%.svg'
GROUP BY ALL
HAVING natural_px >= 2 * drawn_px
ORDER BY natural_px / drawn_px DESC, 1

-- A picture of over 100 KB that has more than three times the pixels across that it is drawn with.
SELECT capture_id, node_id,
  format('A picture {} px wide, of {} KB, is drawn at {} px', natural_width_px::INTEGER, (transfer_bytes / 1000)::INTEGER, width_px::INTEGER) AS message, url
FROM elements JOIN images USING (capture_id, node_id) JOIN resources USING (capture_id, url)
WHERE visible AND natural_width_px > 3 * width_px AND transfer_bytes > 100000

-- Text in a size that is not on our type scale.
SELECT capture_id, node_id, format('The text is {:g} px, which is not on the type scale', font_size_px) AS message, 'low' AS severity, font_size_px
FROM elements
WHERE visible AND own_text <> '' AND font_size_px NOT IN (12, 14, 16, 18, 20, 24, 32, 48)

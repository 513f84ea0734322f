-- Text in a colour that is not in our palette. Put your own colours in the list.
WITH palette AS (SELECT unnest(['#111827', '#4b5563', '#ffffff', '#1d4ed8', '#b91c1c']) AS colour)
SELECT capture_id, node_id, format('The text is {}, which is not in the palette', text_colour) AS message, 'low' AS severity, text_colour
FROM elements
WHERE visible AND own_text <> '' AND text_colour NOT IN (FROM palette)

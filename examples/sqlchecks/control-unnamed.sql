-- A button or link with no text and no label, and nothing inside it that has one.
SELECT capture_id, node_id, format('The {} has no name', if(tag = 'a', 'link', tag)) AS message
FROM elements control
WHERE visible AND interactive AND tag IN ('a', 'button') AND name = ''
  AND NOT EXISTS (
    FROM elements part
    WHERE part.capture_id = control.capture_id AND list_contains(part.ancestor_ids, control.node_id) AND part.name <> ''
  )

-- A link that still leads to a staging or example host.
SELECT capture_id, node_id, format('The link leads to {}', attributes['href']) AS message, 'high' AS severity
FROM elements e JOIN nodes USING (capture_id, node_id)
WHERE e.visible AND e.tag = 'a' AND regexp_matches(attributes['href'], '^https?://([^/]*\.)?(staging[.-]|example\.(com|org)\b)')

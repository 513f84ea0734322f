-- Each planted fault that the bench gave to `pagereel fix`, and what became of it.
CREATE VIEW fixes AS
SELECT * FROM _fixes;

-- Fix success: the share of reported planted faults that got a rule which works.
--   kind: The check's name, or all.
--   tried: Faults that took and were reported: the denominator.
--   claimed: Those for which a rule was kept.
--   false_fixes: Those of them that a further load refuted.
--   success: (claimed - false_fixes) / tried.
CREATE VIEW fix_success AS
SELECT pooled AS kind, count(*) AS tried, count(*) FILTER (kept) AS claimed, count(*) FILTER (refuted) AS false_fixes,
  count(*) FILTER (kept AND NOT refuted) / count(*) AS success
FROM fixes, unnest([kind, 'all']) AS pools(pooled)
GROUP BY pooled
ORDER BY pooled = 'all', pooled;

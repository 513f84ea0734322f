-- Recall and false reports of each check in one row, over all classes. It is what a sweep compares.
--   findings: Findings on pages of every role.
--   known: Planted faults, faults of cases, and labels that say real on a page that the check decided.
--   found: Those of them that were reported.
--   recall: found / known; null when nothing is known.
--   false_report_rate: (confirmed_false + unlabelled) / views.
CREATE VIEW accuracy AS
WITH truths AS (
  SELECT kind, count(*) AS known, count(*) FILTER (reported) AS found
  FROM (
    SELECT kind, outcome = 'found' AS reported FROM faults WHERE outcome IN ('found', 'missed')
    UNION ALL
    SELECT _check_of(kind), reported FROM label_use WHERE verdict = 'real'
  )
  GROUP BY kind
), errors AS (
  SELECT kind, sum(confirmed_false)::BIGINT AS confirmed_false, sum(unlabelled)::BIGINT AS unlabelled, sum(views)::BIGINT AS views
  FROM false_reports
  GROUP BY kind
)
SELECT kind, (SELECT count(*) FROM _reports r WHERE r.kind = k.kind) AS findings,
  coalesce(found, 0) AS found, coalesce(known, 0) AS known, found / known AS recall,
  coalesce(confirmed_false, 0) AS confirmed_false, coalesce(unlabelled, 0) AS unlabelled, coalesce(views, 0) AS views,
  (confirmed_false + unlabelled) / views AS false_report_rate
FROM (SELECT DISTINCT kind FROM _statuses) k
LEFT JOIN truths USING (kind)
LEFT JOIN errors USING (kind)
ORDER BY kind;

-- Learned expectations in one row. Each source's are learned from its earlier
-- views, and then judge a further view of the page as it is, and changed ones.
--   earlier_views: Page views that were learned from.
--   faults: Changes to controls that took.
--   found: Those that were reported. A page of which nothing was learned misses all of its own.
--   recall: found / faults.
--   low: Lower end of the 95% Clopper-Pearson interval.
--   high: Its upper end.
--   clean_views: Further views of unchanged pages that the check decided.
--   elements_judged: Elements with an expectation in those views.
--   false_reports: Findings on those views. All are false, since nothing changed.
CREATE VIEW expectation_accuracy AS
WITH changes AS (
  SELECT count(*) AS faults, count(*) FILTER (outcome = 'found') AS found
  FROM faults WHERE kind = 'expectation-broken' AND outcome IN ('found', 'missed')
), clean AS (
  SELECT count(*) AS clean_views, coalesce(sum(judged), 0)::BIGINT AS elements_judged,
    (SELECT count(*) FROM _placed_reports WHERE kind = 'expectation-broken' AND role = 'later') AS false_reports
  FROM _statuses JOIN _subjects USING (capture_id)
  WHERE kind = 'expectation-broken' AND role = 'later' AND decided
)
SELECT (SELECT count(*) FROM _subjects WHERE role = 'earlier' AND not_measured IS NULL) AS earlier_views,
  faults, found, found / nullif(faults, 0) AS recall, share_low(found, faults) AS low, share_high(found, faults) AS high,
  clean_views, elements_judged, false_reports
FROM changes, clean
WHERE faults + clean_views > 0;

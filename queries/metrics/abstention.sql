-- How often each check could not decide, on unmodified pages.
--   views: Page views that were measured.
--   views_undecided: Those where it abstained altogether, lacked evidence or failed.
--   judged: Things, such as text elements or images, that it decided.
--   abstained: Things that it could not decide. A view that it decided nothing of, or that was not measured, is taken to have as many for its size as the others.
--   rate: abstained / (judged + abstained); null when it met nothing.
--   low: Lower end of the 95% interval, with the site as the unit.
--   high: Its upper end.
CREATE VIEW abstention AS
WITH met AS (
  SELECT k.kind, s.site, s.element_count, st.status, coalesce(st.decided, false) AS decided, coalesce(st.judged, 0) AS judged, coalesce(st.abstained, 0) AS abstained
  FROM _subjects s CROSS JOIN (SELECT DISTINCT kind FROM _statuses JOIN _subjects USING (capture_id) WHERE role = 'unmodified' AND command = 'scan') k
  LEFT JOIN _statuses st ON (st.capture_id, st.kind) = (s.capture_id, k.kind)
  WHERE s.role = 'unmodified' AND s.command = 'scan' AND (st.status IS NOT NULL OR s.not_measured IS NOT NULL)
), usual AS (
  SELECT kind, avg(judged + abstained) AS each_view, sum(judged + abstained) / nullif(sum(element_count), 0) AS each_element
  FROM met WHERE decided GROUP BY kind
), by_site AS (
  SELECT kind, site, count(status) AS views, count(status) FILTER (NOT decided) AS views_undecided, sum(judged) AS judged,
    sum(if(decided, abstained, greatest(abstained, round(coalesce(nullif(element_count, 0) * each_element, each_view))))) AS abstained
  FROM met LEFT JOIN usual USING (kind)
  GROUP BY ALL
), counted AS (
  SELECT kind, sum(views)::BIGINT AS views, sum(views_undecided)::BIGINT AS views_undecided, sum(judged)::BIGINT AS judged,
    sum(abstained)::BIGINT AS abstained, _worth(list(judged + abstained)) AS worth
  FROM by_site
  GROUP BY kind
)
SELECT * EXCLUDE (worth), abstained / nullif(judged + abstained, 0) AS rate,
  share_low(rate * worth, worth) AS low, share_high(rate * worth, worth) AS high
FROM counted
ORDER BY kind;

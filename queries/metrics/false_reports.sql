-- Each unmodified page view or case that a check decided, with the verdicts on its findings.
CREATE VIEW _judged_views AS
SELECT d.capture_id, d.kind, d.class, d.site, d.standing, d.judged + count(verdict) AS judged,
  count(*) FILTER (verdict = 'real') AS real,
  count(*) FILTER (verdict = 'false') AS confirmed_false,
  count(*) FILTER (verdict = 'unlabelled') AS unlabelled
FROM _decided d LEFT JOIN labelled_findings f USING (capture_id, kind)
WHERE d.role IN ('unmodified', 'case')
GROUP BY d.capture_id, d.kind, d.class, d.site, d.standing, d.judged;

-- False reports for each page view of an unmodified page or a case, by kind and
-- corpus class. A finding that nobody has labelled is presumed false.
--   views: Page views that the check decided: the denominator. A page counts once for each profile, and a walk once.
--   real: Findings that are labelled real.
--   confirmed_false: Findings that are labelled false.
--   unlabelled: Findings with no label.
--   rate: (confirmed_false + unlabelled) / views.
--   low: Lower end of the 95% interval, with the site as the unit.
--   high: Its upper end.
--   sites: The sites that those views were of.
CREATE VIEW false_reports AS
WITH by_site AS (
  SELECT kind, class, site, count(*) AS views, sum(real) AS real, sum(confirmed_false) AS confirmed_false, sum(unlabelled) AS unlabelled
  FROM _judged_views
  GROUP BY ALL
), counted AS (
  SELECT kind, class, sum(views)::BIGINT AS views, sum(real)::BIGINT AS real, sum(confirmed_false)::BIGINT AS confirmed_false,
    sum(unlabelled)::BIGINT AS unlabelled, count(*) AS sites, _worth(list(views)) AS worth
  FROM by_site
  GROUP BY kind, class
)
SELECT * EXCLUDE (sites, worth), (confirmed_false + unlabelled) / views AS rate,
  rate_low(rate * worth, worth) AS low, rate_high(rate * worth, worth) AS high, sites
FROM counted
ORDER BY kind, class;

-- False reports of all default checks together, on each site. The cases count as one site.
--   site: The source, or outside the bench the host.
--   standing: held-out, if no check was developed on the site; else developed-on.
--   views: Page views that any check decided.
--   real: Findings that are labelled real.
--   confirmed_false: Findings that are labelled false.
--   unlabelled: Findings with no label.
--   rate: (confirmed_false + unlabelled) / views.
--   distinct_false: Those false reports, with one for each kind and selector, however many of the site's views have it.
CREATE VIEW site_false_reports AS
WITH counted AS (
  SELECT if(class = 'case', 'cases', site) AS site, class, standing, count(DISTINCT capture_id) AS views,
    sum(real)::BIGINT AS real, sum(confirmed_false)::BIGINT AS confirmed_false, sum(unlabelled)::BIGINT AS unlabelled, list(DISTINCT capture_id) AS captures
  FROM _judged_views
  WHERE kind <> 'walk' AND kind NOT IN (FROM _opt_in)
  GROUP BY 1, 2, 3
  HAVING sum(judged) > 0
)
SELECT * EXCLUDE (captures), (confirmed_false + unlabelled) / views AS rate,
  (
    SELECT count(DISTINCT (kind, selector)) FROM labelled_findings
    WHERE verdict IN ('false', 'unlabelled') AND kind NOT IN (FROM _opt_in) AND list_contains(captures, capture_id)
  ) AS distinct_false
FROM counted
ORDER BY standing DESC, class, site;

-- False reports of all default checks together. Each site weighs the same, however many pages it has.
--   class: A corpus class, where demo includes the cases; held-out or developed-on; or empty for all.
--   sites: The denominator.
--   views: Their page views.
--   rate: The mean of the sites' false reports for each page view.
--   low: Lower end of its 95% interval, with the site as the unit.
--   high: Its upper end.
--   per_site: The mean of the sites' distinct false reports.
CREATE VIEW total_false_reports AS
WITH counted AS (
  SELECT pooled AS class, count(*) AS sites, sum(views)::BIGINT AS views, avg(rate) AS rate, avg(distinct_false) AS per_site
  FROM site_false_reports, unnest(_false_report_pools(class, standing)) AS pools(pooled)
  GROUP BY pooled
)
SELECT class, sites, views, rate, rate_low(rate * sites, sites) AS low, rate_high(rate * sites, sites) AS high, per_site
FROM counted
ORDER BY class;

-- The groups in which a page's false reports are gated.
CREATE MACRO _false_report_pools(class, standing) AS if(class = 'case', ['case', 'demo', standing, ''], [class, standing, '']);

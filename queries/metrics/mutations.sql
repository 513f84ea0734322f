-- The latest comparison of each changed page.
CREATE VIEW _compared AS
SELECT * EXCLUDE (analysis_id) FROM _comparisons
QUALIFY analysis_id = max(analysis_id) OVER (PARTITION BY after_id);

-- Each pair of captures that differ in one declaration, or in none, with what the bench's
-- screenshots, `pagereel compare` and a plain pixel diff say of it.
--   outcome: For a visible change named (the first change reported has the right property), wrong-property or missed; a change that is also reported of the unchanged page does not count. For an invisible one and the unchanged page quiet, or false-report, which a failure is too. Else as looks.
--   before_folder: The capture of the page as it is, within its store.
--   further_folder: The second one.
--   after_folder: The capture of the changed page.
CREATE VIEW mutations AS
WITH compared AS (
  SELECT m.*, c.* EXCLUDE (after_id) FROM _mutations m LEFT JOIN _compared c USING (after_id)
), own AS (
  SELECT m.*, list_filter(m.named_properties, lambda p, i: NOT list_contains(coalesce(same.change_ids, []), m.change_ids[i])) AS causes
  FROM compared m LEFT JOIN compared same ON same.before_id = m.before_id AND same.way = 'unchanged'
)
SELECT a.page, a.profile,
  CASE
    WHEN looks NOT IN ('visible', 'invisible') THEN looks
    WHEN change_ids IS NULL THEN 'unjudged'
    WHEN looks = 'invisible' THEN if(len(change_ids) > 0 OR error <> '', 'false-report', 'quiet')
    WHEN len(causes) = 0 THEN 'missed'
    WHEN list_contains(right_names, causes[1]) THEN 'named'
    ELSE 'wrong-property'
  END AS outcome,
  own.* EXCLUDE (causes, before_id, further_id, after_id),
  b.folder AS before_folder, f.folder AS further_folder, a.folder AS after_folder
FROM own
LEFT JOIN captures b ON b.capture_id = before_id
LEFT JOIN captures f ON f.capture_id = further_id
LEFT JOIN captures a ON a.capture_id = after_id
ORDER BY after_folder;

-- How well `pagereel compare` tells changed pages from unchanged ones, beside a plain pixel diff.
--   measure: found, named (found with the right property) and single (found as exactly one change), of the visible changes; invisible and unchanged, for the pairs of those sorts that were reported.
--   pairs: The pairs of that sort: the denominator.
--   hits: Those of which it holds for compare.
--   share: hits / pairs.
--   low: Lower end of the 95% interval, with the site as the unit.
--   high: Its upper end.
--   pixel_hits: Those of which it holds for the pixel diff; null where that has no answer.
--   pixel_share: pixel_hits / pairs.
CREATE VIEW change_accuracy AS
WITH judged AS (
  SELECT *, split_part(page, '/', 1) AS site FROM mutations WHERE outcome NOT IN ('unjudged', 'not-taken')
), trials AS (
  SELECT site, 1 AS position, 'found' AS measure, outcome <> 'missed' AS hit, pixel_diff FROM judged WHERE looks = 'visible'
  UNION ALL
  SELECT site, 2, 'named', outcome = 'named', NULL FROM judged WHERE looks = 'visible'
  UNION ALL
  SELECT site, 3, 'single', outcome <> 'missed' AND len(change_ids) = 1, NULL FROM judged WHERE looks = 'visible'
  UNION ALL
  SELECT site, if(way = 'unchanged', 5, 4), if(way = 'unchanged', way, looks), outcome = 'false-report', pixel_diff FROM judged WHERE looks = 'invisible'
), by_site AS (
  SELECT position, measure, site, count(*) AS pairs, count(*) FILTER (hit) AS hits, sum(pixel_diff::INT) AS pixel_hits FROM trials GROUP BY ALL
), counted AS (
  SELECT position, measure, sum(pairs)::BIGINT AS pairs, sum(hits)::BIGINT AS hits, sum(pixel_hits)::BIGINT AS pixel_hits, _worth(list(pairs)) AS worth
  FROM by_site GROUP BY position, measure
)
SELECT measure, pairs, hits, hits / pairs AS share, share_low(share * worth, worth) AS low, share_high(share * worth, worth) AS high,
  pixel_hits, pixel_hits / pairs AS pixel_share
FROM counted
ORDER BY position;

-- Each reported bug, rebuilt as a page with it and a page without, and each correct page that looks like a bug.
--   standing: held-out, if no check was developed on it; else developed-on.
--   is_bug: It has a page with a bug. A look-alike and a harmless rewrite have none.
--   found_alone: The page with the bug has a finding, and the correct one was measured and has none; null when there is no bug.
--   found_by_compare: One of the first three changes names one of its elements, or something inside one; null when there is no bug, or only a walk shows it.
--   false_alone: The correct page has a finding, or was not measured.
--   false_by_compare: The harmless rewrite has a change, or could not be compared; null when there is none.
--   kinds: The kinds of finding on the page with the bug.
--   correct_folder: The capture of the correct page, within its store.
--   reported_folder: The capture of the page with the bug.
CREATE VIEW reported_bugs AS
WITH reports AS (
  -- A walk also reports what the checks find in its states.
  SELECT capture_id, kind AS reported_as FROM findings UNION SELECT capture_id, reported_as FROM _reports
), said AS (
  SELECT capture_id, list(DISTINCT reported_as ORDER BY reported_as) FILTER (reported_as IS NOT NULL) AS kinds
  FROM (SELECT DISTINCT capture_id FROM _statuses WHERE decided) LEFT JOIN reports USING (capture_id)
  GROUP BY capture_id
)
SELECT p.pair, p.family, c.standing, p.decidable_alone, p.reported_id <> '' AS is_bug,
  if(is_bug, bad.kinds IS NOT NULL AND good.capture_id IS NOT NULL AND good.kinds IS NULL, NULL) AS found_alone,
  if(is_bug AND p.further_id <> '',
    coalesce(list_has_any(regexp_extract_all(array_to_string(d.named_selectors[:3], ','), '#([\w-]+)', 1), p.element_ids), false), NULL) AS found_by_compare,
  good.capture_id IS NULL OR good.kinds IS NOT NULL AS false_alone,
  if(p.rewritten_id <> '', coalesce(len(d.change_ids) > 0 OR d.error <> '', true), NULL) AS false_by_compare,
  coalesce(bad.kinds, []) AS kinds, p.fault, c.folder AS correct_folder, r.folder AS reported_folder
FROM _pairs p
LEFT JOIN _subjects c ON c.capture_id = p.correct_id
LEFT JOIN _subjects r ON r.capture_id = p.reported_id
LEFT JOIN said good ON good.capture_id = p.correct_id
LEFT JOIN said bad ON bad.capture_id = p.reported_id
LEFT JOIN _compared d ON d.after_id IN (p.reported_id, p.rewritten_id)
ORDER BY c.standing DESC, p.family, p.pair;

-- Recall on reported bugs. Each bug is from another report, so each is one observation.
--   standing: held-out or developed-on; empty for both.
--   family: What sort of bug; empty for all.
--   measure: alone, of the bugs that one page shows; compare, of those that need no walk; either, of all bugs, by one or the other; false, of correct pages and harmless rewrites.
--   trials: The denominator.
--   hits: Those that were reported.
--   share: hits / trials.
--   low: Lower end of the 95% Clopper-Pearson interval.
--   high: Its upper end.
CREATE VIEW reported_accuracy AS
WITH tried AS (
  SELECT standing, family, unnest([
    {measure: 'alone', hit: if(decidable_alone, found_alone, NULL)}, {measure: 'compare', hit: found_by_compare},
    {measure: 'either', hit: found_alone OR coalesce(found_by_compare, false)}, {measure: 'false', hit: false_alone}, {measure: 'false', hit: false_by_compare}
  ], recursive := true)
  FROM reported_bugs
), counted AS (
  SELECT coalesce(standing, '') AS standing, coalesce(family, '') AS family, measure, count(*) AS trials, count(*) FILTER (hit) AS hits
  FROM tried WHERE hit IS NOT NULL AND standing IS NOT NULL
  GROUP BY tried.measure, CUBE (tried.standing, tried.family)
)
SELECT *, hits / trials AS share, share_low(hits, trials) AS low, share_high(hits, trials) AS high
FROM counted
ORDER BY standing DESC, family, measure;

-- Everything that counts against the default checks, the walker and compare: each miss and each false report.
--   mistake: missed or false.
--   part: planted, labelled, pages, reported or changes.
--   kind: The check, walk or compare; for a reported bug, its family.
--   page: The page's key, or the pair's name.
--   detail: The element, the form of the fault, or the declaration.
CREATE VIEW mistakes AS
SELECT 'missed' AS mistake, 'planted' AS part, kind, page, profile, form AS detail FROM faults WHERE outcome = 'missed' AND kind NOT IN (FROM _opt_in)
UNION SELECT 'missed', 'labelled', kind, page, profile, selector FROM known_faults WHERE outcome = 'missed'
UNION SELECT 'false', 'pages', kind, page, profile, selector FROM labelled_findings
  WHERE role IN ('unmodified', 'case') AND verdict IN ('false', 'unlabelled') AND kind NOT IN (FROM _opt_in)
UNION SELECT 'missed', 'reported', family, pair, '', 'alone' FROM reported_bugs WHERE decidable_alone AND NOT found_alone
UNION SELECT 'missed', 'reported', family, pair, '', 'compare' FROM reported_bugs WHERE NOT found_by_compare
UNION SELECT 'false', 'reported', family, pair, '', if(false_alone, 'alone', 'compare') FROM reported_bugs WHERE false_alone OR false_by_compare
UNION SELECT if(outcome = 'false-report', 'false', 'missed'), 'changes', 'compare', page, profile, concat_ws(' ', selector, property, outcome) FROM mutations
  WHERE outcome IN ('missed', 'wrong-property', 'false-report')
ORDER BY ALL;

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { CHART } from './chart.js';
import { ROOT } from './run.js';

const Rule = z.looseObject({ alert: z.string(), expr: z.string() });
const RuleFile = z.object({ groups: z.array(z.object({ rules: z.array(Rule) })) });

export const RULES_FILE = join(ROOT, CHART, 'files/alerts.yaml');

export const rulesIn = (file: unknown) => RuleFile.parse(file).groups.flatMap(({ rules }) => rules);

export const RULES = rulesIn(parse(readFileSync(RULES_FILE, 'utf8')));

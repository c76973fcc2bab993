import { z } from 'zod';
import { Action, DecisionPoint, Situation } from '../events/decision.js';
import type { EventType } from '../events/event.js';
import { Timestamp } from './fields.js';

/** The events that say that a memory was contradicted. */
export const CONTRADICTIONS: readonly EventType[] = ['memory.superseded', 'memory.contradicted'];
/** Unless it gave way for one of these reasons. */
export const NO_CONTRADICTION: readonly string[] = ['edited', 'merged'];

const Count = z.number().int();
const Rate = z.number().nullable();

export const ReportQuery = z.strictObject({
  days: z.coerce.number().positive().max(3650).default(7).describe('How far back to look.'),
});
export type ReportQuery = z.infer<typeof ReportQuery>;

export const NamespaceMetrics = z
  .object({
    since: Timestamp,
    recalls: z.object({ count: Count, results: Count, tokens: Count }),
    use: z
      .object({ retrieved: Count, used: Count, rate: Rate })
      .describe('Of the recalls whose feedback said what was used.'),
    contradictions: z.object({ memories: Count, contradicted: Count, rate: Rate }),
    episodes: z.object({
      count: Count,
      success: Count,
      partial: Count,
      failure: Count,
      tokensPerEpisode: Rate,
    }),
    recovery: z
      .object({ attempts: Count, recovered: Count, rate: Rate })
      .describe('Of the episodes that followed a failure in their session, the successes.'),
  })
  .meta({ id: 'NamespaceMetrics' });
export type NamespaceMetrics = z.infer<typeof NamespaceMetrics>;

export const ChoiceSummary = z.object({
  point: DecisionPoint,
  action: Action,
  acted: z.boolean(),
  decisions: Count,
  changed: Count.describe('Those not carried out that would have made a difference.'),
  results: Count,
  tokens: Count,
  proposedResults: Count,
  proposedTokens: Count,
});
export type ChoiceSummary = z.infer<typeof ChoiceSummary>;

const Arm = z.object({ recalls: Count, successRate: Rate, tokensPerRecall: Rate, reward: Rate });

export const Verdicts = z.object({
  same: Count.describe('It would have kept every result that was used.'),
  worse: Count.describe('It would have dropped one.'),
  unknown: Count.describe('`used` was not reported, or it would have done what nobody saw.'),
});
export type Verdicts = z.infer<typeof Verdicts>;

export const ControllerReport = z
  .object({
    mode: z.string(),
    since: Timestamp,
    shadow: z
      .object({
        recalls: Count,
        changed: Count,
        tokens: Count,
        proposedTokens: Count.describe('A lower bound, where `unseen` is not 0.'),
        unseen: Count.describe('It would have looked further than the recall did.'),
        verdicts: Verdicts.describe('On those that have an outcome.'),
      })
      .describe('The recalls that it left alone, and what it would have changed.'),
    choices: z.array(ChoiceSummary),
    outcomes: z
      .object({ acted: Arm, leftAlone: Arm })
      .describe('Of the recalls that have one: a canary beside the other sessions.'),
    table: z
      .array(
        z.object({
          fall: Situation.shape.fall,
          action: Action,
          value: z.number(),
          count: z.number(),
        }),
      )
      .describe('The best depth for an ordinary query, by how fast its scores fall.'),
  })
  .meta({ id: 'ControllerReport' });
export type ControllerReport = z.infer<typeof ControllerReport>;

import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import {
  type ControllerSettings,
  type Decision,
  MAX_DEPTH,
  type RecallRequest,
  type Result,
  type StatedRecall,
} from '#contracts';
import {
  acts,
  type Bandit,
  propose,
  type QueryAnalysis,
  recallDecision,
  type Sized,
  situationOf,
  tokensOf,
  unseenFirst,
  USUAL_LIMIT,
} from '#domain';
import type { Log } from '#log';
import { LOG, LOGGER } from '#runtime';
import { Bandits, type EpisodeStanding, type ProfileHandle, UsageLog } from '#store';
import { type Logger, Metrics } from '#telemetry';
import { withinTokens } from '../results.js';
import { EpisodeStandings } from './standings.js';
import { ConsolidationAsker } from './consolidation-asker.js';

export interface Searched {
  readonly found: readonly Result[];
  /** Null if the profile that was asked does not exist, or has not consented. */
  readonly analysis: QueryAnalysis | null;
}

export interface Course {
  readonly profile: ProfileHandle | null;
  readonly episodeId: string | null;
  readonly stated: StatedRecall;
  readonly settings: ControllerSettings;
  readonly startedAt: number;
}

export interface Steered<Search> {
  readonly searched: Search;
  readonly results: Result[];
  readonly tokens: number;
  readonly decisions: Decision[];
}

type Change = Partial<Pick<RecallRequest, 'limit' | 'thinkingLevel'>>;

interface Knowledge {
  readonly bandit: Bandit;
  readonly standing: EpisodeStanding;
}

/** The controller's part of a recall: how much of what was found to serve. */
@Injectable()
export class Steering implements OnModuleDestroy {
  private readonly bandits: Bandits;
  private readonly standings: EpisodeStandings;

  constructor(
    @Inject(LOG) log: Log,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly asker: ConsolidationAsker,
  ) {
    this.bandits = new Bandits(log.database.inBackground(), (error) => {
      logger.warn({ error }, "The controller could not read a namespace's feedback");
    });
    this.standings = new EpisodeStandings(UsageLog.of(log));
  }

  async steer<Search extends Searched>(
    course: Course,
    search: (change: Change) => Promise<Search>,
  ): Promise<Steered<Search>> {
    const { profile, episodeId, stated, settings } = course;
    const { limit = USUAL_LIMIT, maxTokens } = stated;
    const isOpen = stated.limit === undefined && maxTokens === undefined;
    const mayAct = profile !== null && acts(settings, episodeId ?? profile.id);
    const acted = mayAct && isOpen;
    // The search goes first, so that the database is asked for the rest while the query is embedded.
    const [first, known] = await Promise.all([
      search(acted ? { limit: MAX_DEPTH } : {}),
      this.knowledgeOf(course, mayAct),
    ]);
    if (!profile || !known || !first.analysis) {
      const usual = withinTokens(first.found.slice(0, limit), maxTokens);
      return { searched: first, ...usual, decisions: [] };
    }

    const { bandit, standing } = known;
    const situation = situationOf(standing, first.analysis, first.found);
    const found = sized(
      maxTokens === undefined ? first.found : withinTokens(first.found, maxTokens).results,
    );
    const latitude = { maySkip: !stated.answer, mayRetry: stated.thinkingLevel === undefined };
    const proposal = isOpen
      ? propose(bandit, situation, found, { acts: acted, ...latitude })
      : null;
    let searched: Search = first;
    let results = acted && proposal ? proposal.results : found;
    if (acted && proposal?.action === 'retry') {
      searched = await search({ limit: MAX_DEPTH, thinkingLevel: 'high' });
      results = sized(unseenFirst(searched.found, standing.seen));
    }

    const decisions = [
      recallDecision({
        situation,
        found,
        results,
        proposal,
        acted,
        limit: maxTokens === undefined ? limit : 0,
        latencyMs: Math.round(performance.now() - course.startedAt),
      }),
      ...this.asker.decide(profile, { bandit, situation, settings, acted: mayAct }),
    ];
    this.metrics.countDecisions(decisions);
    const tokens = tokensOf(results);
    return { searched, results: results.map(({ result }) => result), tokens, decisions };
  }

  async onModuleDestroy(): Promise<void> {
    await this.bandits.settle();
  }

  /** Null where the recall is to go as it would without a controller. */
  private async knowledgeOf(
    { profile, episodeId, settings }: Course,
    mayAct: boolean,
  ): Promise<Knowledge | null> {
    if (!profile || settings.mode === 'off') return null;
    const { namespaceId } = profile;
    try {
      const table = mayAct ? this.bandits.current(namespaceId, settings) : null;
      const standing = await this.standings.of(profile, episodeId);
      const bandit = await (table ?? this.bandits.atHand(namespaceId, settings));
      return bandit && { bandit, standing };
    } catch (error) {
      this.logger.warn({ error }, 'A recall went without the controller');
      return null;
    }
  }
}

function sized(results: readonly Result[]): (Sized & { result: Result })[] {
  return results.map((result) => {
    const { score, type, origin } = result;
    return { result, score, type, origin, tokens: withinTokens([result]).tokens };
  });
}

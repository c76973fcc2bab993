import { Body, Controller, HttpCode, Inject, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { FeedbackReceipt, FeedbackRequest } from '#contracts';
import { PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import { SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { servedAt } from '#store';
import { checkConsent } from '../check-consent.js';
import { giveFeedback, ranksOf } from './give-feedback.js';
import { RecallRecords } from './recall-records.js';

@Controller(PROFILE_ROUTE)
export class FeedbackController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly profiles: Profiles,
    private readonly records: RecallRecords,
  ) {}

  @Post('feedback')
  @HttpCode(202)
  @ApiOperation({ summary: 'Report which results of a recall were used, and how the work ended' })
  @ApiResponse({ status: 202, description: 'Stored', standardSchema: FeedbackReceipt })
  async feedback(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: FeedbackRequest }) request: FeedbackRequest,
  ): Promise<FeedbackReceipt> {
    const { recallId, used } = request;
    const most = this.settings.ANNALS_MAX_PAGE_ITEMS;
    if (used && used.length > most) {
      const message = `is over the limit of ${most} items (ANNALS_MAX_PAGE_ITEMS): no recall has more`;
      throw Refusal.ofFields(400, { field: 'used', message });
    }
    const namespace = await this.profiles.namespaceOf(path);
    const profile = await this.profiles.find(path, namespace);
    const name = path.profile;

    if (!profile) {
      if (servedAt(namespace, { name, id: null }, recallId) === null)
        throw Refusal.notFound('recall');
      checkConsent(null, namespace.settings);
      return { recallId, recorded: false };
    }

    const recall = await this.records.find(namespace, name, profile, recallId);
    const ranks = recall && used ? ranksOf(used, recall, namespace) : null;
    const recorded = await profile.write((transaction) => {
      checkConsent(transaction.head.consent, namespace.settings);
      return giveFeedback(transaction, request, recall, ranks);
    });
    return { recallId, recorded };
  }
}

import { Body, Controller, Param, Post } from '@nestjs/common';
import {
  Context,
  ContextRequest,
  DEFAULT_SESSION,
  FilterContextRequest,
  Shortened,
  SummariseRequest,
} from '#contracts';
import { cleanText } from '#domain';
import { Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles } from '#http';
import {
  consents,
  Conversation,
  exchangesOf,
  NoteTaker,
  spanOf,
  Summariser,
  summaryIn,
  without,
  withSpanSummarised,
} from '#working';
import { ContextBuilder } from './context-builder.js';
import { TurnFilter } from './turn-filter.js';

/** None of these stores anything. */
@Controller(`${PROFILE_ROUTE}/context`)
export class ContextController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly builder: ContextBuilder,
    private readonly summariser: Summariser,
    private readonly turnFilter: TurnFilter,
  ) {}

  @Post()
  @Operation('A prompt within a budget: the latest turns, and what memory has to add', Context)
  async context(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: ContextRequest }) request: ContextRequest,
  ): Promise<Context> {
    const { messages, format, sessionId, speaker, include = [] } = request;
    this.limits.names({ sessionId, speaker });
    const filter = this.limits.filter(request.filter);
    const conversation = Conversation.within(this.limits, messages, format);
    const included = await this.profiles.findIncluded(path, include);
    const own = { name: path.profile, profile: await this.profiles.find(path) };
    const namespace = await this.profiles.namespaceOf(path);
    return this.builder.build([own, ...included], conversation, { ...request, filter }, namespace);
  }

  @Post('summarise')
  @Operation('Put a summary in place of a span of messages', Shortened)
  async summarise(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: SummariseRequest }) { messages, format, from, to, sessionId }: SummariseRequest,
  ): Promise<Shortened> {
    this.limits.names({ sessionId });
    const conversation = Conversation.within(this.limits, messages, format);
    const span = spanOf(conversation, from, to);
    const session = sessionId ?? summaryIn(conversation.sent)?.session ?? DEFAULT_SESSION;
    const { settings } = await this.profiles.namespaceOf(path);
    const where = { profile: await this.profiles.find(path), settings, session };
    const taker = new NoteTaker(conversation, where);
    const taken = [
      ...(await taker.stillTrue(summaryIn(span)?.notes ?? [])),
      ...(await taker.of(span)),
    ];
    const { notes } = await this.summariser.sort(taken, where);
    return withSpanSummarised(conversation, span, { session, notes });
  }

  @Post('filter')
  @Operation('Keep only the turns that meet a criterion', Shortened)
  async filter(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: FilterContextRequest }) { messages, format, criterion }: FilterContextRequest,
  ): Promise<Shortened> {
    this.limits.query(criterion, 'criterion');
    const conversation = Conversation.within(this.limits, messages, format);
    const { settings } = await this.profiles.namespaceOf(path);
    const mayUseModel = await consents(await this.profiles.find(path), settings);
    const going = await this.turnFilter.rejected(exchangesOf(conversation), cleanText(criterion), {
      policy: settings.policy,
      mayUseModel,
    });
    return without(conversation, going);
  }
}

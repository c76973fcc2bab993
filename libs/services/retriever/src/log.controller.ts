import { Controller, Get, Param, Query } from '@nestjs/common';
import { CloudEvent, Message, type Page, pageOf, PageQuery, Profile, Session } from '#contracts';
import { ItemPath, Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles } from '#http';
import { type ProfileView, toPage } from '#store';
import { toCloudEvents } from './cloud-events.js';
import { unlessErased } from './unless-erased.js';

const EMPTY: Page<never> = { items: [], nextCursor: null };
const NOBODY: Profile = {
  id: null,
  counts: { sessions: 0, messages: 0, memories: 0, active: 0, events: 0 },
};

/** What a profile was given, and what happened to it. */
@Controller(PROFILE_ROUTE)
export class LogController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
  ) {}

  @Get()
  @Operation("A profile's id and counts", Profile)
  async getProfile(@Param({ schema: ProfilePath }) path: ProfilePath): Promise<Profile> {
    const profile = await this.profiles.find(path);
    const described = profile?.read(async (view) => {
      await view.stream.head();
      return {
        id: view.id,
        counts: await view.counts(),
        firstSaidAt: await view.sessions.firstSaidAt(),
      };
    });
    return (await unlessErased(described)) ?? NOBODY;
  }

  @Get('sessions')
  @Operation('List sessions, in the order in which they came', pageOf(Session))
  async listSessions(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<Session>> {
    return this.page(path, query, (view) => view.sessions.page(query));
  }

  @Get('sessions/:id/messages')
  @Operation("List a session's messages, in order", pageOf(Message))
  async listMessages(
    @Param({ schema: ItemPath }) path: ItemPath,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<Message>> {
    return this.page(path, query, async (view) => {
      const session = await view.sessions.named(path.id);
      return session ? view.messages.page(session.id, query) : EMPTY;
    });
  }

  @Get('events')
  @Operation("List a profile's log, oldest first, with each verdict's reason", pageOf(CloudEvent))
  async listEvents(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<CloudEvent>> {
    return this.page(path, query, async (view) => {
      const events = await view.stream.after(Number(query.cursor ?? 0), query.limit + 1);
      const { items, nextCursor } = toPage(
        events,
        query,
        ({ version }) => version,
        (event) => event,
      );
      return { items: await toCloudEvents(view, items), nextCursor };
    });
  }

  private async page<Item>(
    path: ProfilePath,
    { limit }: PageQuery,
    read: (view: ProfileView) => Promise<Page<Item>>,
  ): Promise<Page<Item>> {
    this.limits.page(limit);
    const profile = await this.profiles.find(path);
    return (await unlessErased(profile?.read(read))) ?? EMPTY;
  }
}

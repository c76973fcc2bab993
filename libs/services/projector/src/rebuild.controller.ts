import { Controller, Param, Post } from '@nestjs/common';
import { Rebuilt } from '#contracts';
import { Operation, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import { FutureEventError, UnreadableError } from '#log';
import { type ProfileHandle, Store } from '#store';

@Controller()
export class RebuildController {
  constructor(
    private readonly store: Store,
    private readonly profiles: Profiles,
  ) {}

  @Post('v1/rebuild')
  @Operation(
    "Make every profile's tables and index again from the log, with no model call",
    Rebuilt,
  )
  async rebuild(): Promise<Rebuilt> {
    return rebuildEach(this.store.everyProfile());
  }

  @Post(`${PROFILE_ROUTE}/rebuild`)
  @Operation('The same for one profile', Rebuilt)
  async rebuildProfile(@Param({ schema: ProfilePath }) path: ProfilePath): Promise<Rebuilt> {
    const profile = await this.profiles.find(path);
    return rebuildEach(profile ? [profile] : []);
  }
}

/** A profile whose log cannot be read keeps the tables that it has, and holds up no other. */
async function rebuildEach(
  profiles: AsyncIterable<ProfileHandle> | Iterable<ProfileHandle>,
): Promise<Rebuilt> {
  const rebuilt = { profiles: 0, events: 0 };
  const stopped: string[] = [];
  for await (const profile of profiles) {
    try {
      rebuilt.events += await profile.rebuild();
      rebuilt.profiles++;
    } catch (error) {
      if (!(error instanceof UnreadableError || error instanceof FutureEventError)) throw error;
      stopped.push(error.message);
    }
  }
  if (stopped.length === 0) return rebuilt;
  throw new Refusal(
    500,
    `Rebuilt ${rebuilt.profiles} profiles and left ${stopped.length} as they were: ${stopped.slice(0, 10).join(' ')}`,
  );
}

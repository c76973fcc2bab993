import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { Consent } from '#contracts';
import { hasConsent } from '#domain';
import { Operation, PROFILE_ROUTE, ProfilePath, Profiles } from '#http';
import { Store } from '#store';

@Controller(`${PROFILE_ROUTE}/consent`)
export class ConsentController {
  constructor(
    private readonly profiles: Profiles,
    private readonly store: Store,
  ) {}

  @Get()
  @Operation('Whether the profile may be written to and recalled from', Consent)
  async getConsent(@Param({ schema: ProfilePath }) path: ProfilePath): Promise<Consent> {
    const { id } = await this.profiles.namespaceOf(path);
    const head = await (await this.profiles.find(path))?.read(({ stream }) => stream.head());
    return { granted: hasConsent(head?.consent ?? null, await this.store.settingsOf(id)) };
  }

  @Put()
  @Operation('Give or withdraw consent. Withdrawing it erases nothing', Consent)
  async setConsent(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: Consent }) consent: Consent,
  ): Promise<Consent> {
    const profile = await this.profiles.findOrCreate(path);
    await profile.write(async (transaction) => {
      if (transaction.head.consent !== consent.granted)
        await transaction.append([{ type: 'consent.changed', data: consent }]);
    });
    return consent;
  }
}

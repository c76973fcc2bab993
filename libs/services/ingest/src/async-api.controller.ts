import { Controller, Get, Inject } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { asyncApi } from '#contracts';
import { SETTINGS } from '#runtime';
import { type Settings, VERSION } from '#settings';

@Controller()
@ApiExcludeController()
export class AsyncApiController {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  @Get('asyncapi.json')
  describeTopics(): object {
    return asyncApi(this.settings.ANNALS_TOPIC_PREFIX, VERSION);
  }
}

import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { Operation } from './operation.js';

@Controller()
export class LivenessController {
  @Get('livez')
  @Operation(
    'That the process answers, whatever the servers do',
    z.object({ status: z.literal('ok') }),
  )
  live(): { status: 'ok' } {
    return { status: 'ok' };
  }
}

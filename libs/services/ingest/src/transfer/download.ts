import { applyDecorators } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { JSON_LINES } from '#contracts';

/** Describes for OpenAPI a route that streams a file. */
export function Download(summary: string): MethodDecorator {
  return applyDecorators(
    ApiOperation({ summary }),
    ApiResponse({
      status: 200,
      description: 'JSON Lines, whole only if the last is the trailer',
      content: { [JSON_LINES]: { schema: { type: 'string' } } },
    }),
  );
}

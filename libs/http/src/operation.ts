import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';

/** Describes a route for OpenAPI. `accepted` is what it sends with a 202, if it ever does. */
export function Operation(
  summary: string,
  reply: z.ZodType,
  accepted?: z.ZodType,
): MethodDecorator {
  return applyDecorators(
    HttpCode(200),
    ApiOperation({ summary }),
    ApiResponse({ status: 200, description: 'Done', standardSchema: reply }),
    ...(accepted
      ? [
          ApiResponse({
            status: 202,
            description: 'Stored, and under way',
            standardSchema: accepted,
          }),
        ]
      : []),
  );
}

import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';
import { Problem } from '#contracts';
import { VERSION } from '#settings';

const PAGE = {
  customSiteTitle: 'Annals API',
  // The default sends the description's address to an outside validator.
  swaggerOptions: { validatorUrl: null },
} as const;

export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => describe(app), {
    ...PAGE,
    raw: ['json'],
    jsonDocumentUrl: 'openapi.json',
  });
}

/** The page alone, for an application that gets /openapi.json from elsewhere. */
export function serveDocsPage(app: INestApplication): void {
  const empty: OpenAPIObject = { ...new DocumentBuilder().build(), paths: {} };
  const swaggerOptions = { ...PAGE.swaggerOptions, url: '/openapi.json', spec: null };
  SwaggerModule.setup('docs', app, empty, { ...PAGE, raw: false, swaggerOptions });
}

function describe(app: INestApplication): OpenAPIObject {
  const base = new DocumentBuilder()
    .setTitle('Annals')
    .setDescription('Long-term memory for AI agents.')
    .setVersion(VERSION)
    .addBearerAuth({
      type: 'http',
      scheme: 'bearer',
      bearerFormat: 'key',
      description: 'That key, an API key or an OIDC token, once ANNALS_ADMIN_KEY is set.',
    })
    .addSecurityRequirements('bearer')
    .build();
  const document = SwaggerModule.createDocument(app, base, {
    operationIdFactory: (_, method) => method,
  });

  const problem = z.toJSONSchema(Problem, { target: 'openapi-3.0' });
  Object.assign(document.components?.schemas ?? {}, { Problem: problem });
  const refused = {
    description: 'Refused or failed',
    content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
  };
  for (const { get, post, put, patch, delete: erase } of Object.values(document.paths)) {
    for (const operation of [get, post, put, patch, erase]) {
      if (!operation) continue;
      operation.responses.default = refused;
      const { requestBody: body } = operation;
      // Nest takes every body for required, even one whose schema has a default.
      if (
        body &&
        'content' in body &&
        'default' in (body.content['application/json']?.schema ?? {})
      )
        body.required = false;
    }
  }
  return document;
}

import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Name, ToolList, ToolResult, ToolSet } from '#contracts';
import type { Toolbox } from '#mcp';
import type { Settings } from '#settings';
import { parseJsonBody } from './json-body.js';
import { OwnRoutes } from './own-routes.js';
import { Refusal } from './refusal.js';
import { validated } from './validation.js';

const Connection = z.strictObject({
  namespace: Name.default('default'),
  profile: Name.default('default'),
  include: z.union([Name.transform((name) => [name]), z.array(Name)]).optional(),
  tools: ToolSet.default('core'),
});

const HEADERS = ['accept', 'content-type', 'mcp-protocol-version'] as const;

/** MCP's streamable HTTP, as a client of the tools' routes: they judge the key, before a body is read. */
export function serveMcp(fastify: FastifyInstance, settings: Settings): void {
  const toolboxes = new WeakMap<FastifyRequest, Toolbox>();
  fastify.route({
    method: ['GET', 'POST', 'DELETE'],
    url: '/mcp',
    async onRequest(request, reply) {
      toolboxes.set(request, await toolboxOf(request));
      if (request.method === 'POST') return;
      void reply.header('allow', 'POST');
      throw new Refusal(405, 'MCP is served by POST: there are no sessions, and no stream.');
    },
    async handler(request) {
      const { body, headers } = request;
      const toolbox = toolboxes.get(request);
      if (!toolbox) throw new Error('The request has passed no hook.');
      // The gateway leaves bodies unread.
      const json =
        body instanceof Buffer ? parseJsonBody(body, settings.ANNALS_MAX_JSON_DEPTH) : body;
      const given = HEADERS.flatMap((name) =>
        name in headers ? [[name, String(headers[name])]] : [],
      );
      // The SDK is slow to load, and most servers never need it.
      const { answerHttp } = await import('#mcp');
      return answerHttp(toolbox, new Headers(given), json);
    },
  });
}

async function toolboxOf(request: FastifyRequest): Promise<Toolbox> {
  const { tools, include, ...path } = validated(Connection, request.query);
  const routes = new OwnRoutes(request, path);
  const { items } = await routes.call('GET', `tools?set=${tools}`, ToolList);
  return {
    list: () => Promise.resolve(items),
    call: (name, input) =>
      routes.call('POST', `tools/${name}`, ToolResult, { arguments: input, include }),
  };
}

import type { FastifyReply, FastifyRequest } from 'fastify';
import { mayScrape, ruleFor } from '#access';
import { bearerOf, type Door, NO_VALID_KEY, PREFLIGHT_HEADER, Refusal } from '#http';
import type { Settings } from '#settings';
import { credentialsOf } from './credentials.js';
import { FORWARDED_ROUTE, passOn } from './forward.controller.js';
import { ownerOf } from './owner-of.js';
import type { Upstreams } from './upstreams.js';

/** Up to this, taking a body costs less than asking whether its sender may come in. */
const SMALL_BODY_BYTES: number = 65_536;

/** Guards the gateway's own routes, and takes no large body that a service would refuse unread. */
export function doorOf(settings: Settings, upstreams: Upstreams): Door {
  const admit = async (request: FastifyRequest, reply: FastifyReply): Promise<unknown> => {
    const { method, url: path, headers, routeOptions } = request;
    if (routeOptions.url !== `/${FORWARDED_ROUTE}`) {
      const isOpen = ruleFor(method, routeOptions.url ?? '').over === 'nothing';
      if (isOpen || mayScrape(request, settings)) return undefined;
      if (request.is404 && bearerOf(headers) !== null) return undefined;
      throw new Refusal(401, NO_VALID_KEY);
    }
    const isLarge =
      'transfer-encoding' in headers || Number(headers['content-length']) > SMALL_BODY_BYTES;
    if (!isLarge || settings.ANNALS_ADMIN_KEY === undefined) return undefined;
    const answer = await upstreams.send(ownerOf(method, path), {
      method,
      path,
      headers: { ...credentialsOf(headers, settings), [PREFLIGHT_HEADER]: '1' },
    });
    if ([401, 403, 503].includes(answer.statusCode)) return passOn(answer, reply);
    await answer.body.dump();
    return undefined;
  };
  return {
    guard: (fastify) => void fastify.addHook('onRequest', admit),
    readJson: (body) => body,
    streams: () => true,
  };
}

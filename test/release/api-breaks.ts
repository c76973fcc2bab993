/* eslint-disable @typescript-eslint/no-explicit-any -- it walks two OpenAPI documents */
type Json = Record<string, any>;
type Way = 'sent' | 'received';

const UPPER = ['maximum', 'maxLength', 'maxItems'];
const LOWER = ['minimum', 'minLength', 'minItems'];

/** What a program that was written against `before` could trip over in `after`. */
export function breaksBetween(before: Json, after: Json): string[] {
  const resolved = (document: Json, schema: Json): Json =>
    schema.$ref ? document.components.schemas[schema.$ref.split('/').at(-1)] : schema;
  const formsOf = (document: Json, schema: Json): Json[] => {
    const { anyOf, oneOf, allOf, ...own } = resolved(document, schema);
    const forms = anyOf ?? oneOf ?? allOf;
    return forms ? forms.flatMap((form: Json) => formsOf(document, form)) : [own];
  };

  /** Each old form of a request must still be taken. A reply may gain forms, fields and values. */
  function inSchema(was: Json, is: Json, way: Way, at: string): string[] {
    return formsOf(before, was).flatMap((old) => {
      const tries = formsOf(after, is).map((form) => inForm(old, form, way, at));
      return tries.sort((a, b) => a.length - b.length)[0]!;
    });
  }

  function inForm(was: Json, is: Json, way: Way, at: string): string[] {
    const [narrow, wide] = way === 'sent' ? [was, is] : [is, was];
    const fits = [undefined, narrow.type, narrow.type === 'integer' && 'number'].includes(
      wide.type,
    );
    if (!fits) return [`${at} changed its type`];
    const lost = (all: unknown[] = [], kept: unknown[] = []) =>
      all.filter((each) => !kept.includes(each));
    const tighter = [
      ...UPPER.filter((bound) => is[bound] < (was[bound] ?? Infinity)),
      ...LOWER.filter((bound) => is[bound] > (was[bound] ?? -Infinity)),
    ];
    return [
      ...(narrow.nullable && !wide.nullable && wide.type
        ? [`${at} changed whether it may be null`]
        : []),
      ...lost(wide.required, narrow.required).map(
        (name) => `${at}.${name} changed whether it is required`,
      ),
      ...(is.enum ? lost(was.enum ?? (way === 'sent' ? ['its freedom'] : []), is.enum) : []).map(
        (value) => `${at} lost ${value}`,
      ),
      ...(way === 'sent' ? tighter.map((bound) => `${at} has a tighter ${bound}`) : []),
      ...(way === 'sent' &&
      'default' in was &&
      JSON.stringify(was.default) !== JSON.stringify(is.default)
        ? [`${at} changed its default`]
        : []),
      ...Object.entries<Json>(was.properties ?? {}).flatMap(([name, schema]) =>
        is.properties?.[name]
          ? inSchema(schema, is.properties[name], way, `${at}.${name}`)
          : `${at}.${name} is gone`,
      ),
      ...(was.items && is.items ? inSchema(was.items, is.items, way, `${at}[]`) : []),
    ];
  }

  function inContent(was: Json = {}, is: Json = {}, way: Way, at: string): string[] {
    return Object.entries<Json>(was.content ?? {}).flatMap(([type, { schema = {} }]) =>
      is.content?.[type]
        ? inSchema(schema, is.content[type].schema ?? {}, way, at)
        : `${at} lost ${type}`,
    );
  }

  const queryOf = ({ parameters = [] }: Json): Json => ({
    properties: Object.fromEntries(parameters.map(({ name, schema }: Json) => [name, schema])),
    required: parameters.flatMap(({ name, required }: Json) => (required ? name : [])),
  });

  return Object.entries<Json>(before.paths).flatMap(([path, operations]) =>
    Object.entries<Json>(operations).flatMap(([method, was]) => {
      const [is, at] = [after.paths[path]?.[method], `${method} ${path}`];
      if (!is) return `${at} is gone`;
      return [
        ...inSchema(queryOf(was), queryOf(is), 'sent', `${at} parameters`),
        ...inContent(was.requestBody, is.requestBody, 'sent', `${at} body`),
        ...Object.entries<Json>(was.responses).flatMap(([status, reply]) =>
          inContent(reply, is.responses[status], 'received', `${at} ${status}`),
        ),
      ];
    }),
  );
}

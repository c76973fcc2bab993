import {
  type Attributes,
  context,
  type Context,
  isSpanContextValid,
  propagation,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';

const SHUTDOWN_MS: number = 3000;

/** Sends spans by OTLP over HTTP. Until it is called they cost nothing. Returns the stop. */
export async function startTracing(service: string): Promise<() => Promise<void>> {
  const [sdk, { OTLPTraceExporter }, resources] = await Promise.all([
    import('@opentelemetry/sdk-trace-node'),
    import('@opentelemetry/exporter-trace-otlp-http'),
    import('@opentelemetry/resources'),
  ]);
  const provider = new sdk.NodeTracerProvider({
    resource: resources
      .resourceFromAttributes({ 'service.name': service })
      .merge(resources.detectResources({ detectors: [resources.envDetector] })),
    spanProcessors: [
      new sdk.BatchSpanProcessor(new OTLPTraceExporter({ timeoutMillis: SHUTDOWN_MS })),
    ],
  });
  provider.register();
  // A collector that is away must not turn a stop into a failure.
  return () => provider.shutdown().catch(() => undefined);
}

/** The W3C `traceparent` of the work in hand, to be stored or sent with what it causes. */
export function currentTrace(): string | null {
  const carrier: { traceparent?: string } = {};
  propagation.inject(context.active(), carrier);
  return carrier.traceparent ?? null;
}

export function currentTraceId(): string | undefined {
  return trace.getActiveSpan()?.spanContext().traceId;
}

export interface SpanOptions {
  /** The `traceparent` of each cause. The first is the parent, and the others become links. */
  readonly causes: readonly string[];
  /** Annals' own ids, kinds and numbers: never what a caller wrote. */
  readonly attributes: Attributes;
}

/** Runs `work` in a span that carries on from the requests that caused it. */
export async function inSpan<Result>(
  name: string,
  options: SpanOptions,
  work: (span: Span) => Promise<Result>,
): Promise<Result> {
  return enterSpan(name, SpanKind.CONSUMER, options, async (span) => {
    try {
      return await work(span);
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}

/** As `inSpan`, for a caller who ends the span. */
export function enterSpan<Result>(
  name: string,
  kind: SpanKind,
  { causes, attributes }: SpanOptions,
  work: (span: Span) => Result,
): Result {
  const [parent = ROOT_CONTEXT, ...others] = [...new Set(causes)].map(contextOf);
  const links = others
    .flatMap((other) => trace.getSpanContext(other) ?? [])
    .filter(isSpanContextValid)
    .map((linked) => ({ context: linked }));
  return trace.getTracer('annals').startActiveSpan(name, { kind, attributes, links }, parent, work);
}

function contextOf(traceparent: string): Context {
  return propagation.extract(ROOT_CONTEXT, { traceparent });
}

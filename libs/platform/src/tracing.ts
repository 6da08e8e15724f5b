import {
  type Attributes,
  context,
  propagation,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import type { StoreSettings } from './settings.js';

/** W3C trace headers, as they travel in a request, a stored run or a job. */
export type TraceCarrier = Record<string, string>;

export interface SpanOptions {
  parent?: object;
  attributes?: Attributes;
  /** The work is a request to another service. */
  isClient?: boolean;
}

let tracing = false;

/** Exports spans over OTLP where an endpoint is set, and costs nothing where none is. Returns a function that flushes them. */
export async function startTracing(service: string, settings: StoreSettings): Promise<() => Promise<void>> {
  const endpoint = settings.OTEL_EXPORTER_OTLP_ENDPOINT;
  if (!endpoint) return async () => undefined;
  const { BatchSpanProcessor, NodeTracerProvider } = await import('@opentelemetry/sdk-trace-node');
  const { OTLPTraceExporter } = await import('@opentelemetry/exporter-trace-otlp-http');
  const { resourceFromAttributes } = await import('@opentelemetry/resources');
  const exporter = new OTLPTraceExporter({ url: `${endpoint.replace(/\/$/, '')}/v1/traces` });
  const provider = new NodeTracerProvider({
    resource: resourceFromAttributes({ 'service.name': service }),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });
  provider.register();
  tracing = true;
  return async () => {
    await provider.shutdown().catch(() => undefined);
    // Lets a retried start register its own provider.
    for (const api of [trace, context, propagation]) api.disable();
  };
}

/** Runs `work` in a span under `parent`, or under the current span if there is none. */
export function traced<T>(
  name: string,
  { parent, attributes, isClient }: SpanOptions,
  work: () => Promise<T>,
): Promise<T> {
  if (!tracing) return work();
  const under = parent ? propagation.extract(ROOT_CONTEXT, parent) : context.active();
  const kind = isClient ? SpanKind.CLIENT : SpanKind.INTERNAL;
  return trace.getTracer('tallyline').startActiveSpan(name, { attributes, kind }, under, async (span) => {
    try {
      return await work();
    } catch (error) {
      describeSpan({ 'error.type': error instanceof Error ? error.name : '_OTHER' });
      throw error;
    } finally {
      span.end();
    }
  });
}

/** Adds to the current span. An `error.type` also marks it as failed. */
export function describeSpan(attributes: Attributes): void {
  const span = tracing ? trace.getActiveSpan()?.setAttributes(attributes) : undefined;
  if (attributes['error.type']) span?.setStatus({ code: SpanStatusCode.ERROR });
}

export function currentTrace(): TraceCarrier | undefined {
  if (!tracing) return undefined;
  const carrier: TraceCarrier = {};
  propagation.inject(context.active(), carrier);
  return carrier;
}

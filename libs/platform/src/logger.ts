import type { LoggerService } from '@nestjs/common';
import { type DestinationStream, type Logger, pino } from 'pino';

export type { Logger };

export function createLogger(app: string, level: string, destination?: DestinationStream): Logger {
  return pino(
    {
      level,
      base: { app, pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination,
  );
}

/** Leaves out the error's other fields: drivers put the failed command there, and with it users' text. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return { type: error.name, message: error.message, at: stackFrames(error) };
}

/** Without the message, which may have lines that look like frames. */
export const stackFrames = ({ stack = '', message }: Error): string[] =>
  stack
    .replace(message, '')
    .split('\n')
    .flatMap((line) => (/^\s+at /.test(line) ? [line.trim()] : []));

/** For an error from a toolset's own code, whose message may quote a user's data. */
export const withoutMessage = (error: unknown): object =>
  error instanceof Error ? { error: error.name, at: stackFrames(error) } : { error: typeof error };

/** Sends Nest's own lines to the same log. Its start-up chatter goes to the debug level. */
export function nestLogger(log: Logger): LoggerService {
  return {
    log: (message: unknown) => log.debug(String(message)),
    warn: (message: unknown) => log.warn(String(message)),
    error: (message: unknown) => (message instanceof Error ? log.error({ err: message }) : log.error(String(message))),
  };
}

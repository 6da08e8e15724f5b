import { Inject, Injectable } from '@nestjs/common';
import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from 'jose';
import type { Logger } from '#platform';
import { Problem } from '../http/problem.js';
import { SETTINGS, type Settings } from '../settings.js';
import { LOG } from '../stores/connections.js';
import { type Claimed, claimedIn, refusal } from './claims.js';
import { tokenExpired } from './tokens.js';

const CLOCK_SKEW_SECONDS = 5;
/** An unknown key id fetches the keys again, at most this often, so a rotated key soon works. */
const REFETCH_MS = 5000;

/** The errors in choosing a key that mean a bad token, and not an outage of the issuer. */
const KEY_FAULTS = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];

/** The login service whose JWTs this gateway accepts. */
@Injectable()
export class Issuer {
  private readonly keys?: JWTVerifyGetKey;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {
    const { JWT_JWKS_URL: url } = settings;
    this.keys = url ? createRemoteJWKSet(new URL(url), { cooldownDuration: REFETCH_MS }) : undefined;
  }

  async subjectOf(jwt: string): Promise<Claimed> {
    return claimedIn(await this.claimsOf(jwt), this.settings);
  }

  private async claimsOf(jwt: string): Promise<JWTPayload> {
    const { keys, settings } = this;
    if (!keys) throw refusal('this gateway has no JWT_ISSUER set');
    const keyFor: JWTVerifyGetKey = (header, token) =>
      Promise.resolve(keys(header, token)).catch((error: unknown) => this.blameIssuerFor(error));
    try {
      const { payload } = await jwtVerify(jwt, keyFor, {
        issuer: settings.JWT_ISSUER,
        audience: settings.JWT_AUDIENCE,
        requiredClaims: ['exp'],
        clockTolerance: CLOCK_SKEW_SECONDS,
      });
      return payload;
    } catch (error) {
      if (error instanceof errors.JWTExpired) throw tokenExpired();
      throw error instanceof errors.JOSEError ? refusal(error.message) : error;
    }
  }

  /** A 401 for the issuer's outage would log every user out. */
  private blameIssuerFor(error: unknown): never {
    if (KEY_FAULTS.some((fault) => error instanceof fault)) throw error;
    this.log.warn({ err: error }, 'could not fetch the keys at JWT_JWKS_URL');
    throw new Problem(503, 'issuer_unavailable', "The JWT issuer's keys cannot be fetched. Try again shortly.", {
      retryAfterSeconds: 5,
    });
  }
}

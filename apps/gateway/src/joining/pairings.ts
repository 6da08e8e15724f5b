import { hash, randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { fullKeyOf, type Principal } from '../users/principal.js';
import { keyMadeWith, keyOf, Users } from '../users/users.js';
import { keyBitsOf, unknownCode } from './claims.js';
import type { Claim, PairingView } from './joining.dto.js';

const LIFETIME_SECONDS = 300;
/** No vowels, so that no word comes about, and no digits, which look like letters. */
const ALPHABET = 'BCDFGHJKLMNPQRSTVWXZ';
/** 51 bits, and few enough to type where there is no camera. */
const LETTERS = 12;

const hashOf = (code: string): string =>
  hash(
    'sha256',
    code
      .normalize('NFKC')
      .toUpperCase()
      .replace(/[^A-Z]/g, ''),
  );

/** A device that is signed in shows a code, which gives one other device a key of its own. */
@Injectable()
export class Pairings {
  constructor(private readonly users: Users) {}

  /** A user has one code at a time, so this ends any earlier one. */
  async begin(user: Principal): Promise<PairingView> {
    const letters = Array.from({ length: LETTERS }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
    const expiresAt = new Date(Date.now() + LIFETIME_SECONDS * 1000);
    await this.users.setPairing(user._id, { hash: hashOf(letters), keyId: fullKeyOf(user).id, expiresAt });
    return { code: letters.match(/.{4}/g)!.join('-'), expiresInSeconds: LIFETIME_SECONDS };
  }

  /** Gives the new device's key. */
  async claim(claim: Claim): Promise<string> {
    const [codeHash, bits] = [hashOf(claim.code), keyBitsOf(claim)];
    const user = await this.users.findByPairing(codeHash);
    // A code ends with the key that made it.
    const maker = user?.keys.find(({ id }) => id === user.pairing!.keyId);
    if (maker) {
      const { stored } = keyMadeWith(user!, maker, { name: claim.device, device: true }, bits);
      await this.users.spendPairing(user!, stored);
    }
    if (await this.users.findByKey(keyOf(bits))) return keyOf(bits);
    throw unknownCode();
  }
}

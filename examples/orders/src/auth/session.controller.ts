import { Body, Controller, Delete, Get, Post, Req, UnauthorizedException, UseGuards } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { IsString, Matches, MaxLength } from 'class-validator';
import type { Request } from 'express';
import { Repository } from 'typeorm';
import { Account } from './account.entity.js';
import { LoggedIn, LoginGuard } from './login.guard.js';
import { isPassword } from './password.js';

class Credentials {
  @Matches(/^[\w-]{1,50}$/) login!: string;
  @IsString() @MaxLength(200) password!: string;
}

@Controller('api/session')
export class SessionController {
  constructor(@InjectRepository(Account) private readonly accounts: Repository<Account>) {}

  @Post()
  async logIn(@Body() { login, password }: Credentials, @Req() request: Request): Promise<void> {
    const account = await this.accounts.findOne({ where: { login }, select: { login: true, passwordHash: true } });
    if (!account || !(await isPassword(password, account.passwordHash))) {
      throw new UnauthorizedException('Wrong account or password.');
    }
    request.session = { login };
  }

  @Get()
  @UseGuards(LoginGuard)
  show(@LoggedIn() account: Account): Account {
    return account;
  }

  @Delete()
  logOut(@Req() request: Request): void {
    request.session = null;
  }
}

import { Module } from '@nestjs/common';
import { Access } from './access/access.js';
import { KeysController } from './access/keys.controller.js';
import { PasswordChecks } from './access/password-checks.js';
import { PeopleController } from './access/people.controller.js';
import { PrincipalController } from './access/principal.controller.js';
import { SessionController } from './access/session.controller.js';
import { SsoController } from './access/sso.controller.js';
import { StaffNamesController } from './access/staff-names.controller.js';
import { ApprovalsController } from './approvals.controller.js';
import { CasesController } from './cases.controller.js';
import { Cases } from './cases.js';
import { ControlsController } from './controls.controller.js';
import { ReviewDesk } from './review-desk.js';
import { ShowReviews } from './slack/show-reviews.js';
import { SlackApi } from './slack/slack-api.js';
import { SlackController } from './slack/slack.controller.js';
import { SpotChecksController } from './spot-checks/spot-checks.controller.js';
import { Subscriptions } from './subscriptions.js';

@Module({
  controllers: [
    ApprovalsController,
    CasesController,
    ControlsController,
    KeysController,
    PeopleController,
    PrincipalController,
    SessionController,
    SlackController,
    SpotChecksController,
    SsoController,
    StaffNamesController,
  ],
  providers: [Access, Cases, PasswordChecks, ReviewDesk, ShowReviews, SlackApi, Subscriptions],
})
export class ApprovalModule {}

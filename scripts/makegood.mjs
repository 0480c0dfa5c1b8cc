// Runs a makegood command on a checkout that may not be installed or built yet.
import { pathToFileURL } from 'node:url';
import { installAndBuild, makegood } from './checkout.mjs';

installAndBuild();
await import(pathToFileURL(makegood).href);

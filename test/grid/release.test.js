import { testKernelProperties } from "./properties.js";

testKernelProperties();

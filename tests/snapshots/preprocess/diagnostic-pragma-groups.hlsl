// RUN: -T ps_6_0 -WX
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wconversion"
static const int quiet = 1.5;
#pragma dxc diagnostic pop
#pragma dxc diagnostic warning "-Wconversion"
static const int spared = 2.5; // warning: conversion to 'int' changes 2.5 to 2
float main() : SV_Target { return quiet + spared; }

// Generated from kernels.cu by cmake/embed-kernels. Do not edit.
#pragma once

namespace ferry::detail {

// The standard promises only literals of 64 KiB, and every supported compiler takes longer ones.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
// clang-format off
inline constexpr const char* blocks_ptx = R"ptx(
.version 8.0
.target sm_70
.address_size 64
.visible .entry ferry_move_blocks(
.param .align 8 .b8 ferry_move_blocks_param_0[4072]
)
.maxntid 1024, 1, 1
{
.reg .pred %p<186>;
.reg .b16 %rs<22>;
.reg .b32 %r<948>;
.reg .b64 %rd<272>;
mov.b64 %rd45, ferry_move_blocks_param_0;
mov.u32 %r1, %ntid.x;
add.s64 %rd1, %rd45, 96;
ld.param.v2.u32 {%r107, %r108}, [ferry_move_blocks_param_0+96];
setp.eq.s32 %p2, %r108, 16;
selp.b32 %r109, 8, 32, %p2;
selp.b32 %r4, 3, 5, %p2;
ld.param.u32 %r5, [ferry_move_blocks_param_0+100];
mul.lo.s32 %r110, %r5, %r109;
shl.b32 %r111, %r110, 3;
cvt.u64.u32 %rd2, %r111;
ld.param.u64 %rd47, [ferry_move_blocks_param_0+80];
add.s64 %rd48, %rd47, %rd2;
add.s64 %rd3, %rd48, -1;
and.b64 %rd49, %rd3, -4294967296;
setp.eq.s64 %p3, %rd49, 0;
@%p3 bra $L__BB0_2;
div.u64 %rd264, %rd3, %rd2;
bra.uni $L__BB0_3;
$L__BB0_2:
cvt.u32.u64 %r112, %rd2;
cvt.u32.u64 %r113, %rd3;
div.u32 %r114, %r113, %r112;
cvt.u64.u32 %rd264, %r114;
$L__BB0_3:
mov.u32 %r115, %tid.x;
mov.u32 %r116, %ctaid.x;
mad.lo.s32 %r117, %r116, %r1, %r115;
ld.param.u64 %rd7, [%rd1+-32];
mul.lo.s64 %rd50, %rd7, %rd264;
cvt.u64.u32 %rd51, %r107;
mul.lo.s64 %rd52, %rd50, %rd51;
shr.u32 %r118, %r117, %r4;
cvt.u64.u32 %rd265, %r118;
setp.le.u64 %p4, %rd52, %rd265;
@%p4 bra $L__BB0_151;
cvt.u32.u64 %r119, %rd264;
bra.uni $L__BB0_5;
$L__BB0_52:
mul.lo.s64 %rd101, %rd266, %rd264;
sub.s64 %rd102, %rd265, %rd101;
mul.lo.s64 %rd104, %rd102, %rd2;
shl.b64 %rd106, %rd267, 3;
add.s64 %rd107, %rd45, %rd106;
add.s64 %rd108, %rd107, 104;
ld.param.u64 %rd109, [%rd1+-80];
mul.lo.s64 %rd110, %rd109, %rd269;
ld.param.u64 %rd111, [%rd107+104];
add.s64 %rd112, %rd111, %rd104;
add.s64 %rd42, %rd112, %rd110;
ld.param.v2.u32 {%r128, %r129}, [%rd1];
mul.wide.u32 %rd113, %r128, 8;
add.s64 %rd114, %rd108, %rd113;
ld.param.u64 %rd115, [%rd1+-48];
mul.lo.s64 %rd116, %rd115, %rd271;
ld.param.u64 %rd117, [%rd114];
add.s64 %rd118, %rd117, %rd104;
add.s64 %rd43, %rd118, %rd116;
ld.param.u64 %rd119, [%rd1+-16];
sub.s64 %rd120, %rd119, %rd104;
min.u64 %rd121, %rd120, %rd2;
cvt.u32.u64 %r8, %rd121;
setp.eq.s32 %p37, %r129, 16;
@%p37 bra $L__BB0_118;
bra.uni $L__BB0_53;
$L__BB0_118:
shr.u32 %r42, %r8, 4;
selp.b32 %r597, 7, 31, %p2;
and.b32 %r602, %r597, %r117;
setp.ge.u32 %p136, %r602, %r42;
mov.u32 %r920, 0;
mov.u32 %r916, %r920;
mov.u32 %r917, %r920;
mov.u32 %r918, %r920;
mov.u32 %r919, %r920;
@%p136 bra $L__BB0_120;
mul.wide.u32 %rd215, %r602, 16;
add.s64 %rd214, %rd42, %rd215;
ld.global.cs.v4.u32 {%r919,%r918,%r917,%r916}, [%rd214];
$L__BB0_120:
add.s32 %r623, %r602, 8;
setp.ge.u32 %p139, %r623, %r42;
mov.u32 %r921, %r920;
mov.u32 %r922, %r920;
mov.u32 %r923, %r920;
@%p139 bra $L__BB0_122;
mul.wide.u32 %rd217, %r602, 16;
add.s64 %rd218, %rd42, %rd217;
add.s64 %rd216, %rd218, 128;
ld.global.cs.v4.u32 {%r923,%r922,%r921,%r920}, [%rd216];
$L__BB0_122:
add.s32 %r644, %r602, 16;
setp.ge.u32 %p142, %r644, %r42;
mov.u32 %r928, 0;
mov.u32 %r924, %r928;
mov.u32 %r925, %r928;
mov.u32 %r926, %r928;
mov.u32 %r927, %r928;
@%p142 bra $L__BB0_124;
mul.wide.u32 %rd220, %r602, 16;
add.s64 %rd221, %rd42, %rd220;
add.s64 %rd219, %rd221, 256;
ld.global.cs.v4.u32 {%r927,%r926,%r925,%r924}, [%rd219];
$L__BB0_124:
add.s32 %r665, %r602, 24;
setp.ge.u32 %p145, %r665, %r42;
mov.u32 %r929, %r928;
mov.u32 %r930, %r928;
mov.u32 %r931, %r928;
@%p145 bra $L__BB0_126;
mul.wide.u32 %rd223, %r602, 16;
add.s64 %rd224, %rd42, %rd223;
add.s64 %rd222, %rd224, 384;
ld.global.cs.v4.u32 {%r931,%r930,%r929,%r928}, [%rd222];
$L__BB0_126:
or.b32 %r686, %r602, 32;
setp.ge.u32 %p148, %r686, %r42;
mov.u32 %r936, 0;
mov.u32 %r932, %r936;
mov.u32 %r933, %r936;
mov.u32 %r934, %r936;
mov.u32 %r935, %r936;
@%p148 bra $L__BB0_128;
mul.wide.u32 %rd226, %r602, 16;
add.s64 %rd227, %rd42, %rd226;
add.s64 %rd225, %rd227, 512;
ld.global.cs.v4.u32 {%r935,%r934,%r933,%r932}, [%rd225];
$L__BB0_128:
add.s32 %r707, %r602, 40;
setp.ge.u32 %p151, %r707, %r42;
mov.u32 %r937, %r936;
mov.u32 %r938, %r936;
mov.u32 %r939, %r936;
@%p151 bra $L__BB0_130;
mul.wide.u32 %rd229, %r602, 16;
add.s64 %rd230, %rd42, %rd229;
add.s64 %rd228, %rd230, 640;
ld.global.cs.v4.u32 {%r939,%r938,%r937,%r936}, [%rd228];
$L__BB0_130:
add.s32 %r728, %r602, 48;
setp.ge.u32 %p154, %r728, %r42;
mov.u32 %r944, 0;
mov.u32 %r940, %r944;
mov.u32 %r941, %r944;
mov.u32 %r942, %r944;
mov.u32 %r943, %r944;
@%p154 bra $L__BB0_132;
mul.wide.u32 %rd232, %r602, 16;
add.s64 %rd233, %rd42, %rd232;
add.s64 %rd231, %rd233, 768;
ld.global.cs.v4.u32 {%r943,%r942,%r941,%r940}, [%rd231];
$L__BB0_132:
add.s32 %r749, %r602, 56;
setp.ge.u32 %p157, %r749, %r42;
mov.u32 %r945, %r944;
mov.u32 %r946, %r944;
mov.u32 %r947, %r944;
@%p157 bra $L__BB0_134;
mul.wide.u32 %rd235, %r602, 16;
add.s64 %rd236, %rd42, %rd235;
add.s64 %rd234, %rd236, 896;
ld.global.cs.v4.u32 {%r947,%r946,%r945,%r944}, [%rd234];
$L__BB0_134:
@%p136 bra $L__BB0_136;
mul.wide.u32 %rd238, %r602, 16;
add.s64 %rd237, %rd43, %rd238;
st.global.cs.v4.u32 [%rd237], {%r919,%r918,%r917,%r916};
$L__BB0_136:
@%p139 bra $L__BB0_138;
mul.wide.u32 %rd240, %r602, 16;
add.s64 %rd241, %rd43, %rd240;
add.s64 %rd239, %rd241, 128;
st.global.cs.v4.u32 [%rd239], {%r923,%r922,%r921,%r920};
$L__BB0_138:
@%p142 bra $L__BB0_140;
mul.wide.u32 %rd243, %r602, 16;
add.s64 %rd244, %rd43, %rd243;
add.s64 %rd242, %rd244, 256;
st.global.cs.v4.u32 [%rd242], {%r927,%r926,%r925,%r924};
$L__BB0_140:
@%p145 bra $L__BB0_142;
mul.wide.u32 %rd246, %r602, 16;
add.s64 %rd247, %rd43, %rd246;
add.s64 %rd245, %rd247, 384;
st.global.cs.v4.u32 [%rd245], {%r931,%r930,%r929,%r928};
$L__BB0_142:
@%p148 bra $L__BB0_144;
mul.wide.u32 %rd249, %r602, 16;
add.s64 %rd250, %rd43, %rd249;
add.s64 %rd248, %rd250, 512;
st.global.cs.v4.u32 [%rd248], {%r935,%r934,%r933,%r932};
$L__BB0_144:
@%p151 bra $L__BB0_146;
mul.wide.u32 %rd252, %r602, 16;
add.s64 %rd253, %rd43, %rd252;
add.s64 %rd251, %rd253, 640;
st.global.cs.v4.u32 [%rd251], {%r939,%r938,%r937,%r936};
$L__BB0_146:
@%p154 bra $L__BB0_148;
mul.wide.u32 %rd255, %r602, 16;
add.s64 %rd256, %rd43, %rd255;
add.s64 %rd254, %rd256, 768;
st.global.cs.v4.u32 [%rd254], {%r943,%r942,%r941,%r940};
$L__BB0_148:
@%p157 bra $L__BB0_150;
mul.wide.u32 %rd258, %r602, 16;
add.s64 %rd259, %rd43, %rd258;
add.s64 %rd257, %rd259, 896;
st.global.cs.v4.u32 [%rd257], {%r947,%r946,%r945,%r944};
bra.uni $L__BB0_150;
$L__BB0_53:
ld.param.u32 %r132, [%rd1+4];
setp.eq.s32 %p38, %r132, 4;
@%p38 bra $L__BB0_86;
bra.uni $L__BB0_54;
$L__BB0_86:
shr.u32 %r25, %r8, 2;
selp.b32 %r364, 7, 31, %p2;
and.b32 %r369, %r364, %r117;
setp.ge.u32 %p88, %r369, %r25;
mov.u32 %r909, 0;
mov.u32 %r908, %r909;
@%p88 bra $L__BB0_88;
mul.wide.u32 %rd169, %r369, 4;
add.s64 %rd168, %rd42, %rd169;
ld.global.cs.u32 %r908, [%rd168];
$L__BB0_88:
or.b32 %r384, %r369, 32;
setp.ge.u32 %p91, %r384, %r25;
@%p91 bra $L__BB0_90;
mul.wide.u32 %rd171, %r369, 4;
add.s64 %rd172, %rd42, %rd171;
add.s64 %rd170, %rd172, 128;
ld.global.cs.u32 %r909, [%rd170];
$L__BB0_90:
or.b32 %r399, %r369, 64;
setp.ge.u32 %p94, %r399, %r25;
mov.u32 %r911, 0;
mov.u32 %r910, %r911;
@%p94 bra $L__BB0_92;
mul.wide.u32 %rd174, %r369, 4;
add.s64 %rd175, %rd42, %rd174;
add.s64 %rd173, %rd175, 256;
ld.global.cs.u32 %r910, [%rd173];
$L__BB0_92:
or.b32 %r414, %r369, 96;
setp.ge.u32 %p97, %r414, %r25;
@%p97 bra $L__BB0_94;
mul.wide.u32 %rd177, %r369, 4;
add.s64 %rd178, %rd42, %rd177;
add.s64 %rd176, %rd178, 384;
ld.global.cs.u32 %r911, [%rd176];
$L__BB0_94:
or.b32 %r429, %r369, 128;
setp.ge.u32 %p100, %r429, %r25;
mov.u32 %r913, 0;
mov.u32 %r912, %r913;
@%p100 bra $L__BB0_96;
mul.wide.u32 %rd180, %r369, 4;
add.s64 %rd181, %rd42, %rd180;
add.s64 %rd179, %rd181, 512;
ld.global.cs.u32 %r912, [%rd179];
$L__BB0_96:
or.b32 %r444, %r369, 160;
setp.ge.u32 %p103, %r444, %r25;
@%p103 bra $L__BB0_98;
mul.wide.u32 %rd183, %r369, 4;
add.s64 %rd184, %rd42, %rd183;
add.s64 %rd182, %rd184, 640;
ld.global.cs.u32 %r913, [%rd182];
$L__BB0_98:
or.b32 %r459, %r369, 192;
setp.ge.u32 %p106, %r459, %r25;
mov.u32 %r915, 0;
mov.u32 %r914, %r915;
@%p106 bra $L__BB0_100;
mul.wide.u32 %rd186, %r369, 4;
add.s64 %rd187, %rd42, %rd186;
add.s64 %rd185, %rd187, 768;
ld.global.cs.u32 %r914, [%rd185];
$L__BB0_100:
or.b32 %r474, %r369, 224;
setp.ge.u32 %p109, %r474, %r25;
@%p109 bra $L__BB0_102;
mul.wide.u32 %rd189, %r369, 4;
add.s64 %rd190, %rd42, %rd189;
add.s64 %rd188, %rd190, 896;
ld.global.cs.u32 %r915, [%rd188];
$L__BB0_102:
@%p88 bra $L__BB0_104;
mul.wide.u32 %rd192, %r369, 4;
add.s64 %rd191, %rd43, %rd192;
st.global.cs.u32 [%rd191], %r908;
$L__BB0_104:
@%p91 bra $L__BB0_106;
mul.wide.u32 %rd194, %r369, 4;
add.s64 %rd195, %rd43, %rd194;
add.s64 %rd193, %rd195, 128;
st.global.cs.u32 [%rd193], %r909;
$L__BB0_106:
@%p94 bra $L__BB0_108;
mul.wide.u32 %rd197, %r369, 4;
add.s64 %rd198, %rd43, %rd197;
add.s64 %rd196, %rd198, 256;
st.global.cs.u32 [%rd196], %r910;
$L__BB0_108:
@%p97 bra $L__BB0_110;
mul.wide.u32 %rd200, %r369, 4;
add.s64 %rd201, %rd43, %rd200;
add.s64 %rd199, %rd201, 384;
st.global.cs.u32 [%rd199], %r911;
$L__BB0_110:
@%p100 bra $L__BB0_112;
mul.wide.u32 %rd203, %r369, 4;
add.s64 %rd204, %rd43, %rd203;
add.s64 %rd202, %rd204, 512;
st.global.cs.u32 [%rd202], %r912;
$L__BB0_112:
@%p103 bra $L__BB0_114;
mul.wide.u32 %rd206, %r369, 4;
add.s64 %rd207, %rd43, %rd206;
add.s64 %rd205, %rd207, 640;
st.global.cs.u32 [%rd205], %r913;
$L__BB0_114:
@%p106 bra $L__BB0_116;
mul.wide.u32 %rd209, %r369, 4;
add.s64 %rd210, %rd43, %rd209;
add.s64 %rd208, %rd210, 768;
st.global.cs.u32 [%rd208], %r914;
$L__BB0_116:
@%p109 bra $L__BB0_150;
mul.wide.u32 %rd212, %r369, 4;
add.s64 %rd213, %rd43, %rd212;
add.s64 %rd211, %rd213, 896;
st.global.cs.u32 [%rd211], %r915;
bra.uni $L__BB0_150;
$L__BB0_54:
selp.b32 %r134, 7, 31, %p2;
and.b32 %r139, %r134, %r117;
setp.ge.u32 %p40, %r139, %r8;
mov.u32 %r901, 0;
mov.u32 %r900, %r901;
@%p40 bra $L__BB0_56;
cvt.u64.u32 %rd123, %r139;
add.s64 %rd122, %rd42, %rd123;
ld.global.cs.u8 %r900, [%rd122];
$L__BB0_56:
or.b32 %r154, %r139, 32;
setp.ge.u32 %p43, %r154, %r8;
@%p43 bra $L__BB0_58;
cvt.u64.u32 %rd125, %r139;
add.s64 %rd126, %rd42, %rd125;
add.s64 %rd124, %rd126, 32;
ld.global.cs.u8 %r901, [%rd124];
$L__BB0_58:
or.b32 %r169, %r139, 64;
setp.ge.u32 %p46, %r169, %r8;
mov.u32 %r903, 0;
mov.u32 %r902, %r903;
@%p46 bra $L__BB0_60;
cvt.u64.u32 %rd128, %r139;
add.s64 %rd129, %rd42, %rd128;
add.s64 %rd127, %rd129, 64;
ld.global.cs.u8 %r902, [%rd127];
$L__BB0_60:
or.b32 %r184, %r139, 96;
setp.ge.u32 %p49, %r184, %r8;
@%p49 bra $L__BB0_62;
cvt.u64.u32 %rd131, %r139;
add.s64 %rd132, %rd42, %rd131;
add.s64 %rd130, %rd132, 96;
ld.global.cs.u8 %r903, [%rd130];
$L__BB0_62:
or.b32 %r199, %r139, 128;
setp.ge.u32 %p52, %r199, %r8;
mov.u32 %r905, 0;
mov.u32 %r904, %r905;
@%p52 bra $L__BB0_64;
cvt.u64.u32 %rd134, %r139;
add.s64 %rd135, %rd42, %rd134;
add.s64 %rd133, %rd135, 128;
ld.global.cs.u8 %r904, [%rd133];
$L__BB0_64:
or.b32 %r214, %r139, 160;
setp.ge.u32 %p55, %r214, %r8;
@%p55 bra $L__BB0_66;
cvt.u64.u32 %rd137, %r139;
add.s64 %rd138, %rd42, %rd137;
add.s64 %rd136, %rd138, 160;
ld.global.cs.u8 %r905, [%rd136];
$L__BB0_66:
or.b32 %r229, %r139, 192;
setp.ge.u32 %p58, %r229, %r8;
mov.u32 %r907, 0;
mov.u32 %r906, %r907;
@%p58 bra $L__BB0_68;
cvt.u64.u32 %rd140, %r139;
add.s64 %rd141, %rd42, %rd140;
add.s64 %rd139, %rd141, 192;
ld.global.cs.u8 %r906, [%rd139];
$L__BB0_68:
or.b32 %r244, %r139, 224;
setp.ge.u32 %p61, %r244, %r8;
@%p61 bra $L__BB0_70;
cvt.u64.u32 %rd143, %r139;
add.s64 %rd144, %rd42, %rd143;
add.s64 %rd142, %rd144, 224;
ld.global.cs.u8 %r907, [%rd142];
$L__BB0_70:
@%p40 bra $L__BB0_72;
cvt.u64.u32 %rd146, %r139;
add.s64 %rd145, %rd43, %rd146;
and.b32 %r258, %r900, 255;
st.global.cs.u8 [%rd145], %r258;
$L__BB0_72:
@%p43 bra $L__BB0_74;
cvt.u64.u32 %rd148, %r139;
add.s64 %rd149, %rd43, %rd148;
add.s64 %rd147, %rd149, 32;
and.b32 %r272, %r901, 255;
st.global.cs.u8 [%rd147], %r272;
$L__BB0_74:
@%p46 bra $L__BB0_76;
cvt.u64.u32 %rd151, %r139;
add.s64 %rd152, %rd43, %rd151;
add.s64 %rd150, %rd152, 64;
and.b32 %r286, %r902, 255;
st.global.cs.u8 [%rd150], %r286;
$L__BB0_76:
@%p49 bra $L__BB0_78;
cvt.u64.u32 %rd154, %r139;
add.s64 %rd155, %rd43, %rd154;
add.s64 %rd153, %rd155, 96;
and.b32 %r300, %r903, 255;
st.global.cs.u8 [%rd153], %r300;
$L__BB0_78:
@%p52 bra $L__BB0_80;
cvt.u64.u32 %rd157, %r139;
add.s64 %rd158, %rd43, %rd157;
add.s64 %rd156, %rd158, 128;
and.b32 %r314, %r904, 255;
st.global.cs.u8 [%rd156], %r314;
$L__BB0_80:
@%p55 bra $L__BB0_82;
cvt.u64.u32 %rd160, %r139;
add.s64 %rd161, %rd43, %rd160;
add.s64 %rd159, %rd161, 160;
and.b32 %r328, %r905, 255;
st.global.cs.u8 [%rd159], %r328;
$L__BB0_82:
@%p58 bra $L__BB0_84;
cvt.u64.u32 %rd163, %r139;
add.s64 %rd164, %rd43, %rd163;
add.s64 %rd162, %rd164, 192;
and.b32 %r342, %r906, 255;
st.global.cs.u8 [%rd162], %r342;
$L__BB0_84:
@%p61 bra $L__BB0_150;
cvt.u64.u32 %rd166, %r139;
add.s64 %rd167, %rd43, %rd166;
add.s64 %rd165, %rd167, 224;
and.b32 %r356, %r907, 255;
st.global.cs.u8 [%rd165], %r356;
bra.uni $L__BB0_150;
$L__BB0_5:
.pragma "nounroll";
or.b64 %rd53, %rd265, %rd264;
and.b64 %rd54, %rd53, -4294967296;
setp.eq.s64 %p5, %rd54, 0;
@%p5 bra $L__BB0_7;
div.u64 %rd266, %rd265, %rd264;
bra.uni $L__BB0_8;
$L__BB0_7:
cvt.u32.u64 %r120, %rd265;
div.u32 %r121, %r120, %r119;
cvt.u64.u32 %rd266, %r121;
$L__BB0_8:
ld.param.u64 %rd13, [%rd1+-32];
or.b64 %rd55, %rd266, %rd13;
and.b64 %rd56, %rd55, -4294967296;
setp.eq.s64 %p6, %rd56, 0;
@%p6 bra $L__BB0_10;
div.u64 %rd267, %rd266, %rd13;
bra.uni $L__BB0_11;
$L__BB0_10:
cvt.u32.u64 %r122, %rd13;
cvt.u32.u64 %r123, %rd266;
div.u32 %r124, %r123, %r122;
cvt.u64.u32 %rd267, %r124;
$L__BB0_11:
mul.lo.s64 %rd57, %rd267, %rd13;
sub.s64 %rd17, %rd266, %rd57;
ld.param.u8 %rs8, [%rd1+-67];
setp.eq.s16 %p7, %rs8, 0;
@%p7 bra $L__BB0_13;
ld.param.u64 %rd59, [%rd1+-96];
add.s64 %rd60, %rd45, %rd59;
add.s64 %rd61, %rd60, 104;
cvta.param.u64 %rd20, %rd61;
bra.uni $L__BB0_14;
$L__BB0_13:
ld.param.u64 %rd20, [%rd1+-96];
$L__BB0_14:
ld.param.u32 %r6, [%rd1+-72];
setp.eq.s32 %p8, %r6, 0;
@%p8 bra $L__BB0_27;
setp.eq.s32 %p9, %r6, 8;
@%p9 bra $L__BB0_26;
bra.uni $L__BB0_16;
$L__BB0_26:
shl.b64 %rd69, %rd17, 3;
add.s64 %rd70, %rd20, %rd69;
ld.u64 %rd269, [%rd70];
bra.uni $L__BB0_28;
$L__BB0_27:
ld.param.u64 %rd71, [%rd1+-24];
add.s64 %rd269, %rd71, %rd17;
bra.uni $L__BB0_28;
$L__BB0_16:
setp.eq.s32 %p10, %r6, 4;
@%p10 bra $L__BB0_24;
bra.uni $L__BB0_17;
$L__BB0_24:
ld.param.u8 %rs11, [%rd1+-68];
setp.eq.s16 %p14, %rs11, 0;
shl.b64 %rd67, %rd17, 2;
add.s64 %rd68, %rd20, %rd67;
ld.s32 %rd269, [%rd68];
@%p14 bra $L__BB0_25;
bra.uni $L__BB0_28;
$L__BB0_25:
and.b64 %rd269, %rd269, 4294967295;
bra.uni $L__BB0_28;
$L__BB0_17:
setp.eq.s32 %p11, %r6, 2;
ld.param.u8 %rs1, [%rd1+-68];
@%p11 bra $L__BB0_21;
bra.uni $L__BB0_18;
$L__BB0_21:
setp.ne.s16 %p13, %rs1, 0;
shl.b64 %rd65, %rd17, 1;
add.s64 %rd66, %rd20, %rd65;
ld.u16 %rs3, [%rd66];
@%p13 bra $L__BB0_23;
bra.uni $L__BB0_22;
$L__BB0_23:
cvt.s64.s16 %rd269, %rs3;
bra.uni $L__BB0_28;
$L__BB0_18:
setp.ne.s16 %p12, %rs1, 0;
add.s64 %rd62, %rd20, %rd17;
ld.u8 %rs2, [%rd62];
@%p12 bra $L__BB0_20;
bra.uni $L__BB0_19;
$L__BB0_20:
cvt.u64.u16 %rd64, %rs2;
cvt.s64.s8 %rd269, %rd64;
bra.uni $L__BB0_28;
$L__BB0_22:
cvt.u64.u16 %rd269, %rs3;
bra.uni $L__BB0_28;
$L__BB0_19:
cvt.u64.u16 %rd63, %rs2;
and.b64 %rd269, %rd63, 255;
$L__BB0_28:
ld.param.u8 %rs12, [%rd1+-35];
setp.eq.s16 %p15, %rs12, 0;
@%p15 bra $L__BB0_30;
ld.param.u64 %rd73, [%rd1+-64];
add.s64 %rd74, %rd45, %rd73;
add.s64 %rd75, %rd74, 104;
cvta.param.u64 %rd32, %rd75;
bra.uni $L__BB0_31;
$L__BB0_30:
ld.param.u64 %rd32, [%rd1+-64];
$L__BB0_31:
ld.param.u32 %r7, [%rd1+-40];
setp.eq.s32 %p16, %r7, 0;
@%p16 bra $L__BB0_44;
setp.eq.s32 %p17, %r7, 8;
@%p17 bra $L__BB0_43;
bra.uni $L__BB0_33;
$L__BB0_43:
shl.b64 %rd83, %rd17, 3;
add.s64 %rd84, %rd32, %rd83;
ld.u64 %rd271, [%rd84];
bra.uni $L__BB0_45;
$L__BB0_44:
ld.param.u64 %rd85, [%rd1+-24];
add.s64 %rd271, %rd85, %rd17;
bra.uni $L__BB0_45;
$L__BB0_33:
setp.eq.s32 %p18, %r7, 4;
@%p18 bra $L__BB0_41;
bra.uni $L__BB0_34;
$L__BB0_41:
ld.param.u8 %rs15, [%rd1+-36];
setp.eq.s16 %p22, %rs15, 0;
shl.b64 %rd81, %rd17, 2;
add.s64 %rd82, %rd32, %rd81;
ld.s32 %rd271, [%rd82];
@%p22 bra $L__BB0_42;
bra.uni $L__BB0_45;
$L__BB0_42:
and.b64 %rd271, %rd271, 4294967295;
bra.uni $L__BB0_45;
$L__BB0_34:
setp.eq.s32 %p19, %r7, 2;
ld.param.u8 %rs4, [%rd1+-36];
@%p19 bra $L__BB0_38;
bra.uni $L__BB0_35;
$L__BB0_38:
setp.ne.s16 %p21, %rs4, 0;
shl.b64 %rd79, %rd17, 1;
add.s64 %rd80, %rd32, %rd79;
ld.u16 %rs6, [%rd80];
@%p21 bra $L__BB0_40;
bra.uni $L__BB0_39;
$L__BB0_40:
cvt.s64.s16 %rd271, %rs6;
bra.uni $L__BB0_45;
$L__BB0_35:
setp.ne.s16 %p20, %rs4, 0;
add.s64 %rd76, %rd32, %rd17;
ld.u8 %rs5, [%rd76];
@%p20 bra $L__BB0_37;
bra.uni $L__BB0_36;
$L__BB0_37:
cvt.u64.u16 %rd78, %rs5;
cvt.s64.s8 %rd271, %rd78;
bra.uni $L__BB0_45;
$L__BB0_39:
cvt.u64.u16 %rd271, %rs6;
bra.uni $L__BB0_45;
$L__BB0_36:
cvt.u64.u16 %rd77, %rs5;
and.b64 %rd271, %rd77, 255;
$L__BB0_45:
ld.param.u64 %rd86, [%rd1+-88];
setp.lt.u64 %p23, %rd269, %rd86;
mov.u16 %rs21, 1;
@%p23 bra $L__BB0_48;
setp.lt.s64 %p24, %rd269, 0;
ld.param.u8 %rs18, [%rd1+-68];
setp.ne.s16 %p25, %rs18, 0;
mov.u16 %rs21, 0;
and.pred %p26, %p24, %p25;
@%p26 bra $L__BB0_48;
ld.param.u64 %rd87, [%rd1+-24];
add.s64 %rd88, %rd87, %rd17;
shl.b64 %rd89, %rd88, 1;
add.s64 %rd90, %rd89, 2;
ld.param.u64 %rd91, [%rd1+-8];
cvta.to.global.u64 %rd92, %rd91;
st.global.u64 [%rd92], %rd90;
$L__BB0_48:
ld.param.u64 %rd93, [%rd1+-56];
setp.lt.u64 %p28, %rd271, %rd93;
mov.pred %p185, 0;
@%p28 bra $L__BB0_51;
setp.lt.s64 %p30, %rd271, 0;
ld.param.u8 %rs20, [%rd1+-36];
setp.ne.s16 %p31, %rs20, 0;
mov.pred %p185, -1;
and.pred %p32, %p30, %p31;
@%p32 bra $L__BB0_51;
ld.param.u64 %rd94, [%rd1+-24];
add.s64 %rd95, %rd94, %rd17;
shl.b64 %rd96, %rd95, 1;
add.s64 %rd97, %rd96, 2;
or.b64 %rd98, %rd97, 1;
ld.param.u64 %rd99, [%rd1+-8];
cvta.to.global.u64 %rd100, %rd99;
st.global.u64 [%rd100], %rd98;
$L__BB0_51:
setp.eq.s16 %p34, %rs21, 0;
or.pred %p35, %p34, %p185;
@%p35 bra $L__BB0_150;
bra.uni $L__BB0_52;
$L__BB0_150:
mov.u32 %r895, %nctaid.x;
mul.lo.s32 %r897, %r895, %r1;
shr.u32 %r899, %r897, %r4;
cvt.u64.u32 %rd260, %r899;
add.s64 %rd265, %rd265, %rd260;
setp.lt.u64 %p184, %rd265, %rd52;
@%p184 bra $L__BB0_5;
$L__BB0_151:
ret;
}
)ptx";
// clang-format on
#pragma GCC diagnostic pop

}  // namespace ferry::detail

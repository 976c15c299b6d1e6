// Generated from kernels.cu by cmake/embed-kernels. Do not edit.
#pragma once

namespace ferry::detail {

// clang-format off
inline constexpr const char* kernels_ptx = R"ptx(
.version 8.7
.target sm_70
.address_size 64
.visible .entry ferry_fill(
.param .u64 ferry_fill_param_0,
.param .u64 ferry_fill_param_1,
.param .align 4 .b8 ferry_fill_param_2[260]
)
{
.reg .pred %p<22>;
.reg .b16 %rs<3>;
.reg .b32 %r<81>;
.reg .b64 %rd<65>;
ld.param.u64 %rd17, [ferry_fill_param_0];
ld.param.u64 %rd16, [ferry_fill_param_1];
mov.b64 %rd18, ferry_fill_param_2;
cvta.to.global.u64 %rd2, %rd17;
ld.param.u32 %rd3, [ferry_fill_param_2+256];
mov.u32 %r1, %ntid.x;
mov.u32 %r7, %ctaid.x;
mov.u32 %r8, %tid.x;
mad.lo.s32 %r9, %r7, %r1, %r8;
neg.s64 %rd19, %rd17;
and.b64 %rd20, %rd19, 15;
min.u64 %rd4, %rd20, %rd16;
sub.s64 %rd5, %rd16, %rd4;
shr.u64 %rd6, %rd5, 4;
cvt.u64.u32 %rd64, %r9;
setp.le.u64 %p1, %rd4, %rd64;
@%p1 bra $L__BB0_2;
cvt.u32.u64 %r10, %rd3;
cvt.u32.u64 %r11, %rd64;
rem.u32 %r12, %r11, %r10;
cvt.u64.u32 %rd21, %r12;
add.s64 %rd22, %rd18, %rd21;
ld.param.u8 %rs1, [%rd22];
add.s64 %rd23, %rd2, %rd64;
st.global.u8 [%rd23], %rs1;
$L__BB0_2:
add.s64 %rd24, %rd4, %rd64;
and.b64 %rd25, %rd5, -16;
add.s64 %rd8, %rd24, %rd25;
setp.ge.u64 %p2, %rd8, %rd16;
@%p2 bra $L__BB0_7;
and.b64 %rd26, %rd8, -4294967296;
setp.eq.s64 %p3, %rd26, 0;
@%p3 bra $L__BB0_5;
rem.u64 %rd63, %rd8, %rd3;
bra.uni $L__BB0_6;
$L__BB0_5:
cvt.u32.u64 %r13, %rd3;
cvt.u32.u64 %r14, %rd8;
rem.u32 %r15, %r14, %r13;
cvt.u64.u32 %rd63, %r15;
$L__BB0_6:
add.s64 %rd27, %rd18, %rd63;
ld.param.u8 %rs2, [%rd27];
add.s64 %rd28, %rd2, %rd8;
st.global.u8 [%rd28], %rs2;
$L__BB0_7:
mov.u32 %r16, %nctaid.x;
mul.lo.s32 %r17, %r16, %r1;
cvt.u32.u64 %r18, %rd3;
rem.u32 %r19, %r17, %r18;
sub.s32 %r2, %r17, %r19;
cvt.u32.u64 %r20, %rd64;
setp.le.u32 %p4, %r2, %r20;
@%p4 bra $L__BB0_11;
add.s64 %rd12, %rd2, %rd4;
setp.le.u64 %p5, %rd6, %rd64;
@%p5 bra $L__BB0_11;
cvt.u32.u64 %r22, %rd4;
shl.b32 %r24, %r20, 4;
or.b32 %r25, %r24, %r22;
rem.u32 %r26, %r25, %r18;
cvt.u64.u32 %rd29, %r26;
add.s64 %rd30, %rd18, %rd29;
ld.param.u8 %r27, [%rd30];
add.s32 %r28, %r26, 1;
setp.eq.s32 %p6, %r28, %r18;
selp.b32 %r29, 0, %r28, %p6;
cvt.u64.u32 %rd31, %r29;
add.s64 %rd32, %rd18, %rd31;
ld.param.u8 %r30, [%rd32];
add.s32 %r31, %r29, 1;
setp.eq.s32 %p7, %r31, %r18;
selp.b32 %r32, 0, %r31, %p7;
cvt.u64.u32 %rd33, %r32;
add.s64 %rd34, %rd18, %rd33;
ld.param.u8 %r33, [%rd34];
add.s32 %r34, %r32, 1;
setp.eq.s32 %p8, %r34, %r18;
selp.b32 %r35, 0, %r34, %p8;
cvt.u64.u32 %rd35, %r35;
add.s64 %rd36, %rd18, %rd35;
ld.param.u8 %r36, [%rd36];
add.s32 %r37, %r35, 1;
setp.eq.s32 %p9, %r37, %r18;
selp.b32 %r38, 0, %r37, %p9;
cvt.u64.u32 %rd37, %r38;
add.s64 %rd38, %rd18, %rd37;
ld.param.u8 %r39, [%rd38];
add.s32 %r40, %r38, 1;
setp.eq.s32 %p10, %r40, %r18;
selp.b32 %r41, 0, %r40, %p10;
cvt.u64.u32 %rd39, %r41;
add.s64 %rd40, %rd18, %rd39;
ld.param.u8 %r42, [%rd40];
add.s32 %r43, %r41, 1;
setp.eq.s32 %p11, %r43, %r18;
selp.b32 %r44, 0, %r43, %p11;
cvt.u64.u32 %rd41, %r44;
add.s64 %rd42, %rd18, %rd41;
ld.param.u8 %r45, [%rd42];
add.s32 %r46, %r44, 1;
setp.eq.s32 %p12, %r46, %r18;
selp.b32 %r47, 0, %r46, %p12;
cvt.u64.u32 %rd43, %r47;
add.s64 %rd44, %rd18, %rd43;
ld.param.u8 %r48, [%rd44];
add.s32 %r49, %r47, 1;
setp.eq.s32 %p13, %r49, %r18;
selp.b32 %r50, 0, %r49, %p13;
cvt.u64.u32 %rd45, %r50;
add.s64 %rd46, %rd18, %rd45;
ld.param.u8 %r51, [%rd46];
add.s32 %r52, %r50, 1;
setp.eq.s32 %p14, %r52, %r18;
selp.b32 %r53, 0, %r52, %p14;
cvt.u64.u32 %rd47, %r53;
add.s64 %rd48, %rd18, %rd47;
ld.param.u8 %r54, [%rd48];
add.s32 %r55, %r53, 1;
setp.eq.s32 %p15, %r55, %r18;
selp.b32 %r56, 0, %r55, %p15;
cvt.u64.u32 %rd49, %r56;
add.s64 %rd50, %rd18, %rd49;
ld.param.u8 %r57, [%rd50];
add.s32 %r58, %r56, 1;
setp.eq.s32 %p16, %r58, %r18;
selp.b32 %r59, 0, %r58, %p16;
cvt.u64.u32 %rd51, %r59;
add.s64 %rd52, %rd18, %rd51;
ld.param.u8 %r60, [%rd52];
add.s32 %r61, %r59, 1;
setp.eq.s32 %p17, %r61, %r18;
selp.b32 %r62, 0, %r61, %p17;
cvt.u64.u32 %rd53, %r62;
add.s64 %rd54, %rd18, %rd53;
ld.param.u8 %r63, [%rd54];
add.s32 %r64, %r62, 1;
setp.eq.s32 %p18, %r64, %r18;
selp.b32 %r65, 0, %r64, %p18;
cvt.u64.u32 %rd55, %r65;
add.s64 %rd56, %rd18, %rd55;
ld.param.u8 %r66, [%rd56];
add.s32 %r67, %r65, 1;
setp.eq.s32 %p19, %r67, %r18;
selp.b32 %r68, 0, %r67, %p19;
cvt.u64.u32 %rd57, %r68;
add.s64 %rd58, %rd18, %rd57;
ld.param.u8 %r69, [%rd58];
add.s32 %r70, %r68, 1;
setp.eq.s32 %p20, %r70, %r18;
selp.b32 %r71, 0, %r70, %p20;
cvt.u64.u32 %rd59, %r71;
add.s64 %rd60, %rd18, %rd59;
ld.param.u8 %r72, [%rd60];
cvt.u64.u32 %rd13, %r2;
prmt.b32 %r73, %r66, %r63, 30212;
prmt.b32 %r74, %r69, %r73, 28756;
prmt.b32 %r3, %r72, %r74, 1620;
prmt.b32 %r75, %r54, %r51, 30212;
prmt.b32 %r76, %r57, %r75, 28756;
prmt.b32 %r4, %r60, %r76, 1620;
prmt.b32 %r77, %r42, %r39, 30212;
prmt.b32 %r78, %r45, %r77, 28756;
prmt.b32 %r5, %r48, %r78, 1620;
prmt.b32 %r79, %r30, %r27, 30212;
prmt.b32 %r80, %r33, %r79, 28756;
prmt.b32 %r6, %r36, %r80, 1620;
$L__BB0_10:
.pragma "nounroll";
shl.b64 %rd61, %rd64, 4;
add.s64 %rd62, %rd12, %rd61;
st.global.v4.u32 [%rd62], {%r6, %r5, %r4, %r3};
add.s64 %rd64, %rd64, %rd13;
setp.lt.u64 %p21, %rd64, %rd6;
@%p21 bra $L__BB0_10;
$L__BB0_11:
ret;
}
)ptx";
// clang-format on

}  // namespace ferry::detail

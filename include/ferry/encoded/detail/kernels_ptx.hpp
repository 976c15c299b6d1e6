// Generated from kernels.cu by cmake/embed-kernels. Do not edit.
#pragma once

namespace ferry::detail {

// clang-format off
inline constexpr const char* encoded_ptx = R"ptx(
.version 8.0
.target sm_70
.address_size 64
.func _ZN5ferry6detail20copy_by_thread_blockEPKvPvj
(
.param .b64 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_0,
.param .b64 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_1,
.param .b32 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_2
)
;
.func (.param .align 8 .b8 func_retval0[16]) _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl
(
.param .b32 _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_0,
.param .b64 _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_1
)
;
.visible .entry ferry_encode_blocks(
.param .align 8 .b8 ferry_encode_blocks_param_0[72]
)
.maxntid 128, 1, 1
{
.reg .pred %p<381>;
.reg .b16 %rs<141>;
.reg .b32 %r<1802>;
.reg .b64 %rd<501>;
.shared .align 16 .b8 _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own[16416];
mov.u64 %rd145, 1;
ld.param.u32 %r335, [ferry_encode_blocks_param_0+64];
ld.param.u64 %rd144, [ferry_encode_blocks_param_0+56];
ld.param.u64 %rd143, [ferry_encode_blocks_param_0+48];
ld.param.u64 %rd141, [ferry_encode_blocks_param_0+32];
ld.param.u64 %rd138, [ferry_encode_blocks_param_0+8];
ld.param.u64 %rd137, [ferry_encode_blocks_param_0];
mov.u32 %r1, %tid.x;
mov.u32 %r2, %ntid.x;
mov.u32 %r336, %ctaid.x;
cvt.u64.u32 %rd445, %r336;
add.s64 %rd146, %rd138, -1;
shr.u64 %rd147, %rd146, 13;
shr.u64 %rd148, %rd137, 13;
sub.s64 %rd149, %rd145, %rd148;
add.s64 %rd3, %rd149, %rd147;
setp.le.u64 %p1, %rd3, %rd445;
@%p1 bra $L__BB0_241;
mov.u32 %r337, %nctaid.x;
cvt.u64.u32 %rd7, %r337;
mov.u32 %r338, 128;
div.u32 %r339, %r338, %r2;
mul.lo.s32 %r4, %r1, %r339;
mov.u32 %r340, 4095;
sub.s32 %r5, %r340, %r4;
mov.u32 %r341, 2047;
sub.s32 %r6, %r341, %r4;
add.s32 %r7, %r4, %r339;
$L__BB0_2:
.pragma "nounroll";
ld.param.u64 %rd440, [ferry_encode_blocks_param_0+24];
ld.param.u64 %rd439, [ferry_encode_blocks_param_0+16];
ld.param.u64 %rd438, [ferry_encode_blocks_param_0];
shl.b64 %rd150, %rd445, 13;
add.s64 %rd151, %rd150, %rd438;
and.b64 %rd152, %rd151, -8192;
sub.s64 %rd153, %rd439, %rd152;
min.u64 %rd154, %rd153, 8192;
cvt.u32.u64 %r8, %rd154;
sub.s64 %rd155, %rd152, %rd438;
add.s64 %rd156, %rd440, %rd155;
mov.u32 %r342, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r342;
cvta.shared.u64 %rd157, %tmp; }
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd156;
.param .b64 param1;
st.param.b64 [param1+0], %rd157;
.param .b32 param2;
st.param.b32 [param2+0], %r8;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
setp.ne.s64 %p2, %rd144, 0;
@%p2 bra $L__BB0_4;
mov.u32 %r1672, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r1672;
cvta.shared.u64 %rd443, %tmp; }
ld.param.u64 %rd442, [ferry_encode_blocks_param_0+40];
shl.b64 %rd158, %rd445, 3;
add.s64 %rd159, %rd442, %rd158;
add.s64 %rd161, %rd443, 16384;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd159;
.param .b64 param1;
st.param.b64 [param1+0], %rd161;
.param .b32 param2;
st.param.b32 [param2+0], 16;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
$L__BB0_4:
bar.sync 0;
add.s32 %r1674, %r1, %r8;
setp.gt.u32 %p3, %r1674, 8191;
@%p3 bra $L__BB0_8;
setp.lt.u32 %p4, %r8, 16;
@%p4 bra $L__BB0_7;
bra.uni $L__BB0_6;
$L__BB0_7:
add.s32 %r349, %r342, %r1674;
mov.u16 %rs42, 0;
st.shared.u8 [%r349], %rs42;
add.s32 %r1674, %r1674, %r2;
setp.lt.u32 %p6, %r1674, 8192;
@%p6 bra $L__BB0_7;
bra.uni $L__BB0_8;
$L__BB0_6:
and.b32 %r344, %r1674, 15;
add.s32 %r346, %r342, %r344;
ld.shared.u8 %rs41, [%r346];
add.s32 %r347, %r342, %r1674;
st.shared.u8 [%r347], %rs41;
add.s32 %r1674, %r1674, %r2;
setp.lt.u32 %p5, %r1674, 8192;
@%p5 bra $L__BB0_6;
$L__BB0_8:
setp.eq.s64 %p7, %rd144, 0;
ld.shared.v2.u64 {%rd162, %rd163}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+16384];
sub.s64 %rd166, %rd163, %rd162;
cvt.u32.u64 %r350, %rd166;
selp.b32 %r14, %r350, 0, %p7;
shr.u32 %r15, %r14, 3;
setp.ge.u32 %p8, %r1, %r15;
@%p8 bra $L__BB0_11;
mov.u32 %r1676, %r1;
$L__BB0_10:
shl.b32 %r351, %r1676, 3;
add.s32 %r353, %r342, %r351;
mov.u64 %rd167, 0;
st.shared.u64 [%r353+8192], %rd167;
add.s32 %r1676, %r1676, %r2;
setp.lt.u32 %p9, %r1676, %r15;
@%p9 bra $L__BB0_10;
$L__BB0_11:
bar.sync 0;
setp.eq.s32 %p10, %r14, 16;
setp.ge.u32 %p11, %r14, %r8;
or.pred %p12, %p10, %p11;
@%p12 bra $L__BB0_239;
bra.uni $L__BB0_12;
$L__BB0_239:
mov.u32 %r1671, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r1671;
cvta.shared.u64 %rd441, %tmp; }
ld.shared.u64 %rd433, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+16384];
sub.s64 %rd434, %rd433, %rd143;
add.s64 %rd435, %rd141, %rd434;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd441;
.param .b64 param1;
st.param.b64 [param1+0], %rd435;
.param .b32 param2;
st.param.b32 [param2+0], %r14;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bra.uni $L__BB0_240;
$L__BB0_12:
setp.ne.s32 %p13, %r335, 0;
cvt.u64.u32 %rd12, %r15;
mov.u64 %rd451, 0;
mov.u64 %rd448, %rd451;
@%p13 bra $L__BB0_27;
setp.gt.u32 %p14, %r1, 8191;
mov.u16 %rs134, 0;
mov.u16 %rs135, %rs134;
@%p14 bra $L__BB0_16;
mov.u16 %rs135, 0;
ld.shared.u8 %rs1, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
mov.u32 %r1677, %r1;
mov.u16 %rs134, %rs135;
$L__BB0_15:
add.s32 %r355, %r342, %r1677;
ld.shared.u8 %rs47, [%r355];
sub.s16 %rs48, %rs47, %rs1;
cvt.s16.s8 %rs49, %rs48;
cvt.s16.s8 %rs50, %rs134;
min.s16 %rs134, %rs49, %rs50;
cvt.s16.s8 %rs51, %rs135;
max.s16 %rs135, %rs49, %rs51;
add.s32 %r1677, %r1677, %r2;
setp.lt.u32 %p15, %r1677, 8192;
@%p15 bra $L__BB0_15;
$L__BB0_16:
cvt.s64.s16 %rd169, %rs134;
mov.u32 %r1678, 1;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 1;
.param .b64 param1;
st.param.b64 [param1+0], %rd169;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd170, [retval0+0];
ld.param.b64 %rd13, [retval0+8];
}
cvt.s64.s16 %rd171, %rs135;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd171;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd172, [retval0+0];
ld.param.b64 %rd173, [retval0+8];
}
sub.s64 %rd14, %rd173, %rd13;
$L__BB0_17:
cvt.u64.u32 %rd15, %r1678;
shr.u64 %rd174, %rd14, %r1678;
setp.ne.s64 %p16, %rd174, 0;
setp.lt.u32 %p17, %r1678, 64;
and.pred %p18, %p17, %p16;
add.s32 %r1678, %r1678, 1;
@%p18 bra $L__BB0_17;
cvt.u32.u64 %r357, %rd15;
shl.b32 %r22, %r357, 7;
or.b32 %r358, %r22, 2;
setp.gt.u32 %p19, %r358, %r15;
@%p19 bra $L__BB0_26;
setp.ne.s32 %p20, %r1, 0;
cvt.u16.u64 %rs52, %rd13;
ld.shared.u8 %rs53, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
add.s16 %rs8, %rs53, %rs52;
@%p20 bra $L__BB0_21;
cvt.u64.u16 %rd175, %rs8;
and.b64 %rd176, %rd175, 255;
st.shared.v2.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], {%rd176, %rd15};
$L__BB0_21:
setp.ge.u32 %p21, %r1, %r22;
@%p21 bra $L__BB0_26;
mov.u32 %r1679, %r1;
$L__BB0_23:
shl.b32 %r359, %r1679, 6;
div.u32 %r1681, %r359, %r357;
add.s32 %r362, %r342, %r1681;
ld.shared.u8 %rs54, [%r362];
sub.s16 %rs55, %rs54, %rs8;
cvt.u64.u16 %rd177, %rs55;
and.b64 %rd178, %rd177, 255;
mul.lo.s32 %r363, %r1681, %r357;
sub.s32 %r364, %r359, %r363;
shr.u64 %rd447, %rd178, %r364;
add.s32 %r365, %r363, %r357;
sub.s32 %r1680, %r365, %r359;
setp.gt.u32 %p22, %r1680, 63;
@%p22 bra $L__BB0_25;
$L__BB0_24:
add.s32 %r1681, %r1681, 1;
add.s32 %r367, %r342, %r1681;
ld.shared.u8 %rs56, [%r367];
sub.s16 %rs57, %rs56, %rs8;
cvt.u64.u16 %rd179, %rs57;
and.b64 %rd180, %rd179, 255;
shl.b64 %rd181, %rd180, %r1680;
or.b64 %rd447, %rd181, %rd447;
add.s32 %r1680, %r1680, %r357;
setp.lt.u32 %p23, %r1680, 64;
@%p23 bra $L__BB0_24;
$L__BB0_25:
shl.b32 %r369, %r1679, 3;
add.s32 %r371, %r342, %r369;
st.shared.u64 [%r371+8208], %rd447;
add.s32 %r1679, %r1679, %r2;
setp.lt.u32 %p24, %r1679, %r22;
@%p24 bra $L__BB0_23;
$L__BB0_26:
add.s32 %r372, %r22, 2;
cvt.u64.u32 %rd448, %r372;
$L__BB0_27:
setp.ne.s32 %p25, %r335, 1;
@%p25 bra $L__BB0_42;
setp.gt.u32 %p26, %r1, 4095;
mov.u16 %rs138, 0;
mov.u16 %rs139, %rs138;
@%p26 bra $L__BB0_31;
mov.u16 %rs139, 0;
ld.shared.u16 %rs9, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
mov.u32 %r1682, %r1;
mov.u16 %rs138, %rs139;
$L__BB0_30:
shl.b32 %r373, %r1682, 1;
add.s32 %r375, %r342, %r373;
ld.shared.u16 %rs62, [%r375];
sub.s16 %rs63, %rs62, %rs9;
min.s16 %rs138, %rs63, %rs138;
max.s16 %rs139, %rs63, %rs139;
add.s32 %r1682, %r1682, %r2;
setp.lt.u32 %p27, %r1682, 4096;
@%p27 bra $L__BB0_30;
$L__BB0_31:
cvt.s64.s16 %rd183, %rs138;
mov.u32 %r1683, 1;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 1;
.param .b64 param1;
st.param.b64 [param1+0], %rd183;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd184, [retval0+0];
ld.param.b64 %rd22, [retval0+8];
}
cvt.s64.s16 %rd185, %rs139;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd185;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd186, [retval0+0];
ld.param.b64 %rd187, [retval0+8];
}
sub.s64 %rd23, %rd187, %rd22;
$L__BB0_32:
cvt.u64.u32 %rd24, %r1683;
shr.u64 %rd188, %rd23, %r1683;
setp.ne.s64 %p28, %rd188, 0;
setp.lt.u32 %p29, %r1683, 64;
and.pred %p30, %p29, %p28;
add.s32 %r1683, %r1683, 1;
@%p30 bra $L__BB0_32;
cvt.u32.u64 %r377, %rd24;
shl.b32 %r35, %r377, 6;
or.b32 %r378, %r35, 2;
setp.gt.u32 %p31, %r378, %r15;
@%p31 bra $L__BB0_41;
setp.ne.s32 %p32, %r1, 0;
cvt.u16.u64 %rs64, %rd22;
ld.shared.u16 %rs65, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
add.s16 %rs16, %rs65, %rs64;
@%p32 bra $L__BB0_36;
cvt.u64.u16 %rd189, %rs16;
st.shared.v2.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], {%rd189, %rd24};
$L__BB0_36:
setp.ge.u32 %p33, %r1, %r35;
@%p33 bra $L__BB0_41;
mov.u32 %r1684, %r1;
$L__BB0_38:
shl.b32 %r379, %r1684, 6;
div.u32 %r1686, %r379, %r377;
shl.b32 %r381, %r1686, 1;
add.s32 %r383, %r342, %r381;
ld.shared.u16 %rs66, [%r383];
sub.s16 %rs67, %rs66, %rs16;
cvt.u64.u16 %rd190, %rs67;
mul.lo.s32 %r384, %r1686, %r377;
sub.s32 %r385, %r379, %r384;
shr.u64 %rd450, %rd190, %r385;
add.s32 %r386, %r384, %r377;
sub.s32 %r1685, %r386, %r379;
setp.gt.u32 %p34, %r1685, 63;
@%p34 bra $L__BB0_40;
$L__BB0_39:
add.s32 %r41, %r1686, 1;
shl.b32 %r387, %r1686, 1;
add.s32 %r389, %r342, %r387;
ld.shared.u16 %rs68, [%r389+2];
sub.s16 %rs69, %rs68, %rs16;
cvt.u64.u16 %rd191, %rs69;
shl.b64 %rd192, %rd191, %r1685;
or.b64 %rd450, %rd192, %rd450;
add.s32 %r1685, %r1685, %r377;
setp.lt.u32 %p35, %r1685, 64;
mov.u32 %r1686, %r41;
@%p35 bra $L__BB0_39;
$L__BB0_40:
shl.b32 %r391, %r1684, 3;
add.s32 %r393, %r342, %r391;
st.shared.u64 [%r393+8208], %rd450;
add.s32 %r1684, %r1684, %r2;
setp.lt.u32 %p36, %r1684, %r35;
@%p36 bra $L__BB0_38;
$L__BB0_41:
add.s32 %r394, %r35, 2;
cvt.u64.u32 %rd451, %r394;
$L__BB0_42:
add.s64 %rd31, %rd451, %rd448;
setp.ne.s32 %p37, %r335, 2;
mov.u64 %rd461, 0;
mov.u64 %rd454, %rd461;
@%p37 bra $L__BB0_57;
setp.gt.u32 %p38, %r1, 2047;
mov.u32 %r1690, 0;
mov.u32 %r1691, %r1690;
@%p38 bra $L__BB0_46;
mov.u32 %r1691, 0;
ld.shared.u32 %r44, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
mov.u32 %r1687, %r1;
mov.u32 %r1690, %r1691;
$L__BB0_45:
shl.b32 %r399, %r1687, 2;
add.s32 %r401, %r342, %r399;
ld.shared.u32 %r402, [%r401];
sub.s32 %r403, %r402, %r44;
min.s32 %r1690, %r403, %r1690;
max.s32 %r1691, %r403, %r1691;
add.s32 %r1687, %r1687, %r2;
setp.lt.u32 %p39, %r1687, 2048;
@%p39 bra $L__BB0_45;
$L__BB0_46:
cvt.s64.s32 %rd194, %r1690;
mov.u32 %r1692, 1;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 1;
.param .b64 param1;
st.param.b64 [param1+0], %rd194;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd195, [retval0+0];
ld.param.b64 %rd32, [retval0+8];
}
cvt.s64.s32 %rd196, %r1691;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd196;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd197, [retval0+0];
ld.param.b64 %rd198, [retval0+8];
}
sub.s64 %rd33, %rd198, %rd32;
$L__BB0_47:
cvt.u64.u32 %rd34, %r1692;
shr.u64 %rd199, %rd33, %r1692;
setp.ne.s64 %p40, %rd199, 0;
setp.lt.u32 %p41, %r1692, 64;
and.pred %p42, %p41, %p40;
add.s32 %r1692, %r1692, 1;
@%p42 bra $L__BB0_47;
cvt.u32.u64 %r405, %rd34;
shl.b32 %r55, %r405, 5;
or.b32 %r406, %r55, 2;
setp.gt.u32 %p43, %r406, %r15;
@%p43 bra $L__BB0_56;
setp.ne.s32 %p44, %r1, 0;
cvt.u32.u64 %r407, %rd32;
ld.shared.u32 %r408, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
add.s32 %r56, %r408, %r407;
@%p44 bra $L__BB0_51;
cvt.u64.u32 %rd200, %r56;
st.shared.v2.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], {%rd200, %rd34};
$L__BB0_51:
setp.ge.u32 %p45, %r1, %r55;
@%p45 bra $L__BB0_56;
mov.u32 %r1693, %r1;
$L__BB0_53:
shl.b32 %r409, %r1693, 6;
div.u32 %r1695, %r409, %r405;
shl.b32 %r411, %r1695, 2;
add.s32 %r413, %r342, %r411;
ld.shared.u32 %r414, [%r413];
sub.s32 %r415, %r414, %r56;
cvt.u64.u32 %rd201, %r415;
mul.lo.s32 %r416, %r1695, %r405;
sub.s32 %r417, %r409, %r416;
shr.u64 %rd453, %rd201, %r417;
add.s32 %r418, %r416, %r405;
sub.s32 %r1694, %r418, %r409;
setp.gt.u32 %p46, %r1694, 63;
@%p46 bra $L__BB0_55;
$L__BB0_54:
add.s32 %r62, %r1695, 1;
shl.b32 %r419, %r1695, 2;
add.s32 %r421, %r342, %r419;
ld.shared.u32 %r422, [%r421+4];
sub.s32 %r423, %r422, %r56;
cvt.u64.u32 %rd202, %r423;
shl.b64 %rd203, %rd202, %r1694;
or.b64 %rd453, %rd203, %rd453;
add.s32 %r1694, %r1694, %r405;
setp.lt.u32 %p47, %r1694, 64;
mov.u32 %r1695, %r62;
@%p47 bra $L__BB0_54;
$L__BB0_55:
shl.b32 %r425, %r1693, 3;
add.s32 %r427, %r342, %r425;
st.shared.u64 [%r427+8208], %rd453;
add.s32 %r1693, %r1693, %r2;
setp.lt.u32 %p48, %r1693, %r55;
@%p48 bra $L__BB0_53;
$L__BB0_56:
add.s32 %r428, %r55, 2;
cvt.u64.u32 %rd454, %r428;
$L__BB0_57:
add.s64 %rd41, %rd31, %rd454;
setp.ne.s32 %p49, %r335, 3;
@%p49 bra $L__BB0_72;
setp.gt.u32 %p50, %r1, 1023;
mov.u64 %rd457, 0;
mov.u64 %rd458, %rd457;
@%p50 bra $L__BB0_61;
mov.u64 %rd458, 0;
ld.shared.u64 %rd42, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
mov.u32 %r1696, %r1;
mov.u64 %rd457, %rd458;
$L__BB0_60:
shl.b32 %r429, %r1696, 3;
add.s32 %r431, %r342, %r429;
ld.shared.u64 %rd209, [%r431];
sub.s64 %rd210, %rd209, %rd42;
min.s64 %rd457, %rd210, %rd457;
max.s64 %rd458, %rd210, %rd458;
add.s32 %r1696, %r1696, %r2;
setp.lt.u32 %p51, %r1696, 1024;
@%p51 bra $L__BB0_60;
$L__BB0_61:
mov.u32 %r1697, 1;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 1;
.param .b64 param1;
st.param.b64 [param1+0], %rd457;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd211, [retval0+0];
ld.param.b64 %rd49, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd458;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd212, [retval0+0];
ld.param.b64 %rd213, [retval0+8];
}
sub.s64 %rd50, %rd213, %rd49;
$L__BB0_62:
cvt.u64.u32 %rd51, %r1697;
shr.u64 %rd214, %rd50, %r1697;
setp.ne.s64 %p52, %rd214, 0;
setp.lt.u32 %p53, %r1697, 64;
and.pred %p54, %p53, %p52;
add.s32 %r1697, %r1697, 1;
@%p54 bra $L__BB0_62;
cvt.u32.u64 %r433, %rd51;
shl.b32 %r69, %r433, 4;
or.b32 %r434, %r69, 2;
setp.gt.u32 %p55, %r434, %r15;
@%p55 bra $L__BB0_71;
setp.ne.s32 %p56, %r1, 0;
ld.shared.u64 %rd215, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
add.s64 %rd52, %rd215, %rd49;
@%p56 bra $L__BB0_66;
st.shared.v2.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], {%rd52, %rd51};
$L__BB0_66:
setp.ge.u32 %p57, %r1, %r69;
@%p57 bra $L__BB0_71;
mov.u32 %r1698, %r1;
$L__BB0_68:
shl.b32 %r435, %r1698, 6;
div.u32 %r1700, %r435, %r433;
shl.b32 %r437, %r1700, 3;
add.s32 %r439, %r342, %r437;
ld.shared.u64 %rd216, [%r439];
sub.s64 %rd217, %rd216, %rd52;
mul.lo.s32 %r440, %r1700, %r433;
sub.s32 %r441, %r435, %r440;
shr.u64 %rd460, %rd217, %r441;
add.s32 %r442, %r440, %r433;
sub.s32 %r1699, %r442, %r435;
setp.gt.u32 %p58, %r1699, 63;
@%p58 bra $L__BB0_70;
$L__BB0_69:
add.s32 %r75, %r1700, 1;
shl.b32 %r443, %r1700, 3;
add.s32 %r445, %r342, %r443;
ld.shared.u64 %rd218, [%r445+8];
sub.s64 %rd219, %rd218, %rd52;
shl.b64 %rd220, %rd219, %r1699;
or.b64 %rd460, %rd220, %rd460;
add.s32 %r1699, %r1699, %r433;
setp.lt.u32 %p59, %r1699, 64;
mov.u32 %r1700, %r75;
@%p59 bra $L__BB0_69;
$L__BB0_70:
shl.b32 %r447, %r1698, 3;
add.s32 %r449, %r342, %r447;
st.shared.u64 [%r449+8208], %rd460;
add.s32 %r1698, %r1698, %r2;
setp.lt.u32 %p60, %r1698, %r69;
@%p60 bra $L__BB0_68;
$L__BB0_71:
add.s32 %r450, %r69, 2;
cvt.u64.u32 %rd461, %r450;
$L__BB0_72:
add.s64 %rd59, %rd41, %rd461;
setp.ne.s32 %p61, %r335, 4;
mov.u64 %rd487, 0;
mov.u64 %rd474, %rd487;
@%p61 bra $L__BB0_124;
setp.gt.u32 %p62, %r1, 255;
mov.u64 %rd463, 0;
@%p62 bra $L__BB0_76;
mov.u64 %rd463, 0;
mov.u32 %r1701, %r1;
$L__BB0_75:
mul.lo.s32 %r451, %r1701, 34;
and.b32 %r452, %r451, 8190;
add.s32 %r454, %r342, %r452;
ld.shared.u16 %rs70, [%r454];
shr.u16 %rs71, %rs70, 7;
and.b16 %rs72, %rs71, 255;
setp.ne.s16 %p63, %rs72, 0;
cvt.u64.u16 %rd224, %rs72;
selp.u64 %rd225, -1, 0, %p63;
bfi.b64 %rd226, %rd225, %rd224, 32, 1;
add.s64 %rd463, %rd226, %rd463;
add.s32 %r1701, %r1701, %r2;
setp.lt.u32 %p64, %r1701, 256;
@%p64 bra $L__BB0_75;
$L__BB0_76:
mov.u32 %r1702, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd463;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd227, [retval0+0];
ld.param.b64 %rd63, [retval0+8];
}
setp.eq.s64 %p65, %rd63, 0;
@%p65 bra $L__BB0_78;
cvt.u32.u64 %r456, %rd63;
shr.u64 %rd228, %rd63, 32;
cvt.u32.u64 %r457, %rd228;
div.u32 %r1702, %r456, %r457;
$L__BB0_78:
add.s32 %r458, %r1702, -7;
setp.gt.u32 %p66, %r1702, 7;
selp.b32 %r82, %r458, 0, %p66;
mov.u64 %rd468, 0;
mov.u64 %rd469, %rd468;
mov.u64 %rd470, %rd468;
mov.u64 %rd471, %rd468;
@%p62 bra $L__BB0_81;
mov.u64 %rd468, 0;
mov.u32 %r1703, %r1;
$L__BB0_80:
mul.lo.s32 %r459, %r1703, 34;
and.b32 %r460, %r459, 8190;
add.s32 %r462, %r342, %r460;
ld.shared.u16 %r463, [%r462];
shr.u32 %r464, %r463, 7;
and.b32 %r465, %r464, 255;
sub.s32 %r466, %r465, %r82;
shr.u32 %r467, %r466, 2;
shl.b32 %r468, %r466, 4;
and.b32 %r469, %r468, 48;
setp.eq.s32 %p68, %r467, 0;
selp.u64 %rd237, 1, 0, %p68;
shl.b64 %rd238, %rd237, %r469;
add.s64 %rd471, %rd471, %rd238;
setp.eq.s32 %p69, %r467, 1;
selp.u64 %rd239, 1, 0, %p69;
shl.b64 %rd240, %rd239, %r469;
add.s64 %rd470, %rd470, %rd240;
setp.eq.s32 %p70, %r467, 2;
selp.u64 %rd241, 1, 0, %p70;
shl.b64 %rd242, %rd241, %r469;
add.s64 %rd469, %rd469, %rd242;
setp.eq.s32 %p71, %r467, 3;
selp.u64 %rd243, 1, 0, %p71;
shl.b64 %rd244, %rd243, %r469;
add.s64 %rd468, %rd468, %rd244;
add.s32 %r1703, %r1703, %r2;
setp.lt.u32 %p72, %r1703, 256;
@%p72 bra $L__BB0_80;
$L__BB0_81:
mov.u32 %r1712, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd471;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd245, [retval0+0];
ld.param.b64 %rd246, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd470;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd247, [retval0+0];
ld.param.b64 %rd248, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd469;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd249, [retval0+0];
ld.param.b64 %rd250, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd468;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd251, [retval0+0];
ld.param.b64 %rd252, [retval0+8];
}
cvt.u32.u64 %r471, %rd246;
and.b32 %r472, %r471, 65535;
shr.u64 %rd253, %rd246, 16;
cvt.u32.u64 %r473, %rd253;
and.b32 %r474, %r473, 65535;
add.s32 %r475, %r474, %r472;
shr.u64 %rd254, %rd246, 32;
cvt.u32.u64 %r476, %rd254;
and.b32 %r477, %r476, 65535;
add.s32 %r478, %r477, %r475;
shr.u64 %rd255, %rd246, 48;
cvt.u32.u64 %r479, %rd255;
add.s32 %r480, %r478, %r479;
cvt.u32.u64 %r481, %rd248;
and.b32 %r482, %r481, 65535;
add.s32 %r483, %r482, %r480;
shr.u64 %rd256, %rd248, 16;
cvt.u32.u64 %r484, %rd256;
and.b32 %r485, %r484, 65535;
add.s32 %r486, %r485, %r483;
shr.u64 %rd257, %rd248, 32;
cvt.u32.u64 %r487, %rd257;
and.b32 %r488, %r487, 65535;
add.s32 %r489, %r488, %r486;
shr.u64 %rd258, %rd248, 48;
cvt.u32.u64 %r490, %rd258;
add.s32 %r491, %r489, %r490;
cvt.u32.u64 %r492, %rd250;
and.b32 %r493, %r492, 65535;
add.s32 %r494, %r493, %r491;
shr.u64 %rd259, %rd250, 16;
cvt.u32.u64 %r495, %rd259;
and.b32 %r496, %r495, 65535;
add.s32 %r497, %r496, %r494;
shr.u64 %rd260, %rd250, 32;
cvt.u32.u64 %r498, %rd260;
and.b32 %r499, %r498, 65535;
add.s32 %r500, %r499, %r497;
shr.u64 %rd261, %rd250, 48;
cvt.u32.u64 %r501, %rd261;
add.s32 %r502, %r500, %r501;
cvt.u32.u64 %r503, %rd252;
and.b32 %r504, %r503, 65535;
add.s32 %r505, %r504, %r502;
shr.u64 %rd262, %rd252, 16;
cvt.u32.u64 %r506, %rd262;
and.b32 %r507, %r506, 65535;
add.s32 %r508, %r507, %r505;
shr.u64 %rd263, %rd252, 32;
cvt.u32.u64 %r509, %rd263;
and.b32 %r510, %r509, 65535;
add.s32 %r511, %r510, %r508;
shr.u64 %rd264, %rd252, 48;
cvt.u32.u64 %r512, %rd264;
add.s32 %r513, %r511, %r512;
shl.b32 %r514, %r471, 3;
and.b32 %r515, %r514, 524280;
mov.u32 %r516, 2304;
sub.s32 %r517, %r516, %r515;
shl.b32 %r518, %r473, 3;
and.b32 %r519, %r518, 524280;
sub.s32 %r520, %r516, %r519;
setp.lt.u32 %p73, %r520, %r517;
add.s32 %r521, %r82, 1;
selp.b32 %r522, %r521, %r82, %p73;
min.u32 %r523, %r520, %r517;
shl.b32 %r524, %r476, 3;
and.b32 %r525, %r524, 524280;
sub.s32 %r526, %r516, %r525;
setp.lt.u32 %p74, %r526, %r523;
add.s32 %r527, %r82, 2;
selp.b32 %r528, %r527, %r522, %p74;
min.u32 %r529, %r526, %r523;
shl.b32 %r530, %r479, 3;
sub.s32 %r531, %r516, %r530;
setp.lt.u32 %p75, %r531, %r529;
add.s32 %r532, %r82, 3;
selp.b32 %r533, %r532, %r528, %p75;
min.u32 %r534, %r531, %r529;
shl.b32 %r535, %r481, 3;
and.b32 %r536, %r535, 524280;
sub.s32 %r537, %r516, %r536;
setp.lt.u32 %p76, %r537, %r534;
add.s32 %r538, %r82, 4;
selp.b32 %r539, %r538, %r533, %p76;
min.u32 %r540, %r537, %r534;
shl.b32 %r541, %r484, 3;
and.b32 %r542, %r541, 524280;
sub.s32 %r543, %r516, %r542;
setp.lt.u32 %p77, %r543, %r540;
add.s32 %r544, %r82, 5;
selp.b32 %r545, %r544, %r539, %p77;
min.u32 %r546, %r543, %r540;
shl.b32 %r547, %r487, 3;
and.b32 %r548, %r547, 524280;
sub.s32 %r549, %r516, %r548;
setp.lt.u32 %p78, %r549, %r546;
add.s32 %r550, %r82, 6;
selp.b32 %r551, %r550, %r545, %p78;
min.u32 %r552, %r549, %r546;
shl.b32 %r553, %r490, 3;
sub.s32 %r554, %r516, %r553;
setp.lt.u32 %p79, %r554, %r552;
add.s32 %r555, %r82, 7;
selp.b32 %r556, %r555, %r551, %p79;
min.u32 %r557, %r554, %r552;
shl.b32 %r558, %r492, 3;
and.b32 %r559, %r558, 524280;
sub.s32 %r560, %r516, %r559;
setp.lt.u32 %p80, %r560, %r557;
add.s32 %r561, %r82, 8;
selp.b32 %r562, %r561, %r556, %p80;
min.u32 %r563, %r560, %r557;
shl.b32 %r564, %r495, 3;
and.b32 %r565, %r564, 524280;
sub.s32 %r566, %r516, %r565;
setp.lt.u32 %p81, %r566, %r563;
add.s32 %r567, %r82, 9;
selp.b32 %r568, %r567, %r562, %p81;
min.u32 %r569, %r566, %r563;
shl.b32 %r570, %r498, 3;
and.b32 %r571, %r570, 524280;
sub.s32 %r572, %r516, %r571;
setp.lt.u32 %p82, %r572, %r569;
add.s32 %r573, %r82, 10;
selp.b32 %r574, %r573, %r568, %p82;
min.u32 %r575, %r572, %r569;
shl.b32 %r576, %r501, 3;
sub.s32 %r577, %r516, %r576;
setp.lt.u32 %p83, %r577, %r575;
add.s32 %r578, %r82, 11;
selp.b32 %r579, %r578, %r574, %p83;
min.u32 %r580, %r577, %r575;
shl.b32 %r581, %r503, 3;
and.b32 %r582, %r581, 524280;
sub.s32 %r583, %r516, %r582;
setp.lt.u32 %p84, %r583, %r580;
add.s32 %r584, %r82, 12;
selp.b32 %r585, %r584, %r579, %p84;
min.u32 %r586, %r583, %r580;
shl.b32 %r587, %r506, 3;
and.b32 %r588, %r587, 524280;
sub.s32 %r589, %r516, %r588;
setp.lt.u32 %p85, %r589, %r586;
add.s32 %r590, %r82, 13;
selp.b32 %r591, %r590, %r585, %p85;
min.u32 %r592, %r589, %r586;
shl.b32 %r593, %r509, 3;
and.b32 %r594, %r593, 524280;
sub.s32 %r595, %r516, %r594;
setp.lt.u32 %p86, %r595, %r592;
add.s32 %r596, %r82, 14;
selp.b32 %r597, %r596, %r591, %p86;
min.u32 %r598, %r595, %r592;
shl.b32 %r599, %r512, 3;
sub.s32 %r600, %r516, %r599;
setp.lt.u32 %p87, %r600, %r598;
add.s32 %r601, %r82, 15;
selp.b32 %r602, %r601, %r597, %p87;
min.u32 %r603, %r600, %r598;
shl.b32 %r604, %r478, 3;
mov.u32 %r605, 2560;
sub.s32 %r606, %r605, %r604;
setp.lt.u32 %p88, %r606, %r603;
selp.b32 %r607, %r82, %r602, %p88;
min.u32 %r608, %r606, %r603;
sub.s32 %r609, %r472, %r480;
shl.b32 %r610, %r609, 3;
add.s32 %r611, %r610, 2560;
setp.lt.u32 %p89, %r611, %r608;
or.pred %p90, %p89, %p88;
selp.b32 %r612, 2, 1, %p90;
selp.b32 %r613, %r521, %r607, %p89;
min.u32 %r614, %r611, %r608;
sub.s32 %r615, %r475, %r483;
shl.b32 %r616, %r615, 3;
add.s32 %r617, %r616, 2560;
setp.lt.u32 %p91, %r617, %r614;
selp.b32 %r618, %r527, %r613, %p91;
min.u32 %r619, %r617, %r614;
sub.s32 %r620, %r478, %r486;
shl.b32 %r621, %r620, 3;
add.s32 %r622, %r621, 2560;
setp.lt.u32 %p92, %r622, %r619;
or.pred %p93, %p92, %p91;
selp.b32 %r623, 2, %r612, %p93;
selp.b32 %r624, %r532, %r618, %p92;
min.u32 %r625, %r622, %r619;
sub.s32 %r626, %r480, %r489;
shl.b32 %r627, %r626, 3;
add.s32 %r628, %r627, 2560;
setp.lt.u32 %p94, %r628, %r625;
selp.b32 %r629, %r538, %r624, %p94;
min.u32 %r630, %r628, %r625;
sub.s32 %r631, %r483, %r491;
shl.b32 %r632, %r631, 3;
add.s32 %r633, %r632, 2560;
setp.lt.u32 %p95, %r633, %r630;
or.pred %p96, %p95, %p94;
selp.b32 %r634, 2, %r623, %p96;
selp.b32 %r635, %r544, %r629, %p95;
min.u32 %r636, %r633, %r630;
sub.s32 %r637, %r486, %r494;
shl.b32 %r638, %r637, 3;
add.s32 %r639, %r638, 2560;
setp.lt.u32 %p97, %r639, %r636;
selp.b32 %r640, %r550, %r635, %p97;
min.u32 %r641, %r639, %r636;
sub.s32 %r642, %r489, %r497;
shl.b32 %r643, %r642, 3;
add.s32 %r644, %r643, 2560;
setp.lt.u32 %p98, %r644, %r641;
or.pred %p99, %p98, %p97;
selp.b32 %r645, 2, %r634, %p99;
selp.b32 %r646, %r555, %r640, %p98;
min.u32 %r647, %r644, %r641;
sub.s32 %r648, %r491, %r500;
shl.b32 %r649, %r648, 3;
add.s32 %r650, %r649, 2560;
setp.lt.u32 %p100, %r650, %r647;
selp.b32 %r651, %r561, %r646, %p100;
min.u32 %r652, %r650, %r647;
sub.s32 %r653, %r494, %r502;
shl.b32 %r654, %r653, 3;
add.s32 %r655, %r654, 2560;
setp.lt.u32 %p101, %r655, %r652;
or.pred %p102, %p101, %p100;
selp.b32 %r656, 2, %r645, %p102;
selp.b32 %r657, %r567, %r651, %p101;
min.u32 %r658, %r655, %r652;
sub.s32 %r659, %r497, %r505;
shl.b32 %r660, %r659, 3;
add.s32 %r661, %r660, 2560;
setp.lt.u32 %p103, %r661, %r658;
selp.b32 %r662, %r573, %r657, %p103;
min.u32 %r663, %r661, %r658;
sub.s32 %r664, %r500, %r508;
shl.b32 %r665, %r664, 3;
add.s32 %r666, %r665, 2560;
setp.lt.u32 %p104, %r666, %r663;
or.pred %p105, %p104, %p103;
selp.b32 %r667, 2, %r656, %p105;
selp.b32 %r668, %r578, %r662, %p104;
min.u32 %r669, %r666, %r663;
sub.s32 %r670, %r502, %r511;
shl.b32 %r671, %r670, 3;
add.s32 %r672, %r671, 2560;
setp.lt.u32 %p106, %r672, %r669;
selp.b32 %r673, %r584, %r668, %p106;
min.u32 %r674, %r672, %r669;
sub.s32 %r675, %r505, %r513;
shl.b32 %r676, %r675, 3;
add.s32 %r677, %r676, 2560;
setp.lt.u32 %p107, %r677, %r674;
or.pred %p108, %p107, %p106;
selp.b32 %r678, 2, %r667, %p108;
selp.b32 %r679, %r590, %r673, %p107;
min.u32 %r680, %r677, %r674;
shl.b32 %r681, %r489, 3;
mov.u32 %r682, 2816;
sub.s32 %r683, %r682, %r681;
setp.lt.u32 %p109, %r683, %r680;
selp.b32 %r684, %r82, %r679, %p109;
min.u32 %r685, %r683, %r680;
sub.s32 %r686, %r472, %r491;
shl.b32 %r687, %r686, 3;
add.s32 %r688, %r687, 2816;
setp.lt.u32 %p110, %r688, %r685;
or.pred %p111, %p110, %p109;
selp.b32 %r689, 3, %r678, %p111;
selp.b32 %r690, %r521, %r684, %p110;
min.u32 %r691, %r688, %r685;
sub.s32 %r692, %r475, %r494;
shl.b32 %r693, %r692, 3;
add.s32 %r694, %r693, 2816;
setp.lt.u32 %p112, %r694, %r691;
selp.b32 %r695, %r527, %r690, %p112;
min.u32 %r696, %r694, %r691;
sub.s32 %r697, %r478, %r497;
shl.b32 %r698, %r697, 3;
add.s32 %r699, %r698, 2816;
setp.lt.u32 %p113, %r699, %r696;
or.pred %p114, %p113, %p112;
selp.b32 %r700, 3, %r689, %p114;
selp.b32 %r701, %r532, %r695, %p113;
min.u32 %r702, %r699, %r696;
sub.s32 %r703, %r480, %r500;
shl.b32 %r704, %r703, 3;
add.s32 %r705, %r704, 2816;
setp.lt.u32 %p115, %r705, %r702;
selp.b32 %r706, %r538, %r701, %p115;
min.u32 %r707, %r705, %r702;
sub.s32 %r708, %r483, %r502;
shl.b32 %r709, %r708, 3;
add.s32 %r710, %r709, 2816;
setp.lt.u32 %p116, %r710, %r707;
or.pred %p117, %p116, %p115;
selp.b32 %r711, 3, %r700, %p117;
selp.b32 %r712, %r544, %r706, %p116;
min.u32 %r713, %r710, %r707;
sub.s32 %r714, %r486, %r505;
shl.b32 %r715, %r714, 3;
add.s32 %r716, %r715, 2816;
setp.lt.u32 %p118, %r716, %r713;
selp.b32 %r717, %r550, %r712, %p118;
min.u32 %r718, %r716, %r713;
sub.s32 %r719, %r489, %r508;
shl.b32 %r720, %r719, 3;
add.s32 %r721, %r720, 2816;
setp.lt.u32 %p119, %r721, %r718;
or.pred %p120, %p119, %p118;
selp.b32 %r722, 3, %r711, %p120;
selp.b32 %r723, %r555, %r717, %p119;
min.u32 %r724, %r721, %r718;
sub.s32 %r725, %r491, %r511;
shl.b32 %r726, %r725, 3;
add.s32 %r727, %r726, 2816;
setp.lt.u32 %p121, %r727, %r724;
selp.b32 %r728, %r561, %r723, %p121;
min.u32 %r729, %r727, %r724;
sub.s32 %r730, %r494, %r513;
shl.b32 %r731, %r730, 3;
add.s32 %r732, %r731, 2816;
setp.lt.u32 %p122, %r732, %r729;
or.pred %p123, %p122, %p121;
selp.b32 %r733, 3, %r722, %p123;
selp.b32 %r734, %r567, %r728, %p122;
min.u32 %r735, %r732, %r729;
shl.b32 %r736, %r511, 3;
mov.u32 %r737, 3072;
sub.s32 %r738, %r737, %r736;
setp.lt.u32 %p124, %r738, %r735;
selp.b32 %r739, %r82, %r734, %p124;
min.u32 %r740, %r738, %r735;
sub.s32 %r741, %r472, %r513;
shl.b32 %r742, %r741, 3;
add.s32 %r743, %r742, 3072;
setp.lt.u32 %p125, %r743, %r740;
or.pred %p126, %p125, %p124;
selp.b32 %r86, 4, %r733, %p126;
selp.b32 %r85, %r521, %r739, %p125;
setp.ge.u32 %p127, %r4, %r7;
@%p127 bra $L__BB0_91;
mov.u32 %r746, -1;
shl.b32 %r747, %r746, %r86;
not.b32 %r87, %r747;
mov.u32 %r1704, 0;
mov.u32 %r1705, %r4;
mov.u32 %r1712, %r1704;
$L__BB0_83:
setp.gt.u32 %p128, %r1705, 4095;
@%p128 bra $L__BB0_90;
sub.s32 %r91, %r5, %r1704;
shr.u32 %r749, %r91, 7;
add.s32 %r750, %r749, 1;
and.b32 %r92, %r750, 3;
setp.eq.s32 %p129, %r92, 0;
mov.u32 %r1707, %r1705;
@%p129 bra $L__BB0_88;
shl.b32 %r751, %r1705, 1;
add.s32 %r93, %r342, %r751;
ld.shared.u16 %r753, [%r93];
shr.u32 %r754, %r753, 7;
and.b32 %r755, %r754, 255;
sub.s32 %r756, %r755, %r85;
setp.ge.u32 %p130, %r756, %r87;
selp.u32 %r757, 1, 0, %p130;
add.s32 %r1712, %r1712, %r757;
add.s32 %r1707, %r1705, 128;
setp.eq.s32 %p131, %r92, 1;
@%p131 bra $L__BB0_88;
ld.shared.u16 %r758, [%r93+256];
shr.u32 %r759, %r758, 7;
and.b32 %r760, %r759, 255;
sub.s32 %r761, %r760, %r85;
setp.ge.u32 %p132, %r761, %r87;
selp.u32 %r762, 1, 0, %p132;
add.s32 %r1712, %r1712, %r762;
add.s32 %r1707, %r1705, 256;
setp.eq.s32 %p133, %r92, 2;
@%p133 bra $L__BB0_88;
ld.shared.u16 %r763, [%r93+512];
shr.u32 %r764, %r763, 7;
and.b32 %r765, %r764, 255;
sub.s32 %r766, %r765, %r85;
setp.ge.u32 %p134, %r766, %r87;
selp.u32 %r767, 1, 0, %p134;
add.s32 %r1712, %r1712, %r767;
add.s32 %r1707, %r1705, 384;
$L__BB0_88:
setp.lt.u32 %p135, %r91, 384;
@%p135 bra $L__BB0_90;
$L__BB0_89:
shl.b32 %r768, %r1707, 1;
add.s32 %r770, %r342, %r768;
ld.shared.u16 %r771, [%r770];
shr.u32 %r772, %r771, 7;
and.b32 %r773, %r772, 255;
sub.s32 %r774, %r773, %r85;
setp.ge.u32 %p136, %r774, %r87;
selp.u32 %r775, 1, 0, %p136;
add.s32 %r776, %r1712, %r775;
ld.shared.u16 %r777, [%r770+256];
shr.u32 %r778, %r777, 7;
and.b32 %r779, %r778, 255;
sub.s32 %r780, %r779, %r85;
setp.ge.u32 %p137, %r780, %r87;
selp.u32 %r781, 1, 0, %p137;
add.s32 %r782, %r776, %r781;
ld.shared.u16 %r783, [%r770+512];
shr.u32 %r784, %r783, 7;
and.b32 %r785, %r784, 255;
sub.s32 %r786, %r785, %r85;
setp.ge.u32 %p138, %r786, %r87;
selp.u32 %r787, 1, 0, %p138;
add.s32 %r788, %r782, %r787;
ld.shared.u16 %r789, [%r770+768];
shr.u32 %r790, %r789, 7;
and.b32 %r791, %r790, 255;
sub.s32 %r792, %r791, %r85;
setp.ge.u32 %p139, %r792, %r87;
selp.u32 %r793, 1, 0, %p139;
add.s32 %r1712, %r788, %r793;
add.s32 %r1707, %r1707, 512;
setp.lt.u32 %p140, %r1707, 4096;
@%p140 bra $L__BB0_89;
$L__BB0_90:
add.s32 %r1705, %r1705, 1;
setp.lt.u32 %p141, %r1705, %r7;
add.s32 %r1704, %r1704, 1;
@%p141 bra $L__BB0_83;
$L__BB0_91:
shl.b32 %r111, %r86, 6;
add.s32 %r794, %r111, 513;
cvt.u64.u32 %rd265, %r794;
cvt.u64.u32 %rd76, %r1712;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd76;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd266, [retval0+0];
ld.param.b64 %rd267, [retval0+8];
}
add.s64 %rd268, %rd267, 7;
shr.u64 %rd269, %rd268, 3;
add.s64 %rd474, %rd269, %rd265;
setp.gt.u64 %p142, %rd474, %rd12;
@%p142 bra $L__BB0_124;
setp.ne.s32 %p143, %r1, 0;
@%p143 bra $L__BB0_94;
shl.b32 %r795, %r85, 8;
or.b32 %r796, %r795, %r86;
cvt.u64.u32 %rd270, %r796;
st.shared.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], %rd270;
$L__BB0_94:
add.s32 %r112, %r111, 512;
add.s32 %r113, %r86, 8;
setp.ge.u32 %p144, %r1, %r112;
@%p144 bra $L__BB0_99;
mov.u32 %r797, -1;
shl.b32 %r798, %r797, %r86;
not.b32 %r114, %r798;
mov.u32 %r1714, %r1;
$L__BB0_96:
shl.b32 %r799, %r1714, 6;
div.u32 %r1716, %r799, %r113;
shl.b32 %r800, %r1716, 1;
add.s32 %r802, %r342, %r800;
ld.shared.u16 %rs73, [%r802];
shr.u16 %rs74, %rs73, 7;
and.b16 %rs75, %rs74, 255;
cvt.u32.u16 %r803, %rs75;
sub.s32 %r804, %r803, %r85;
min.u32 %r805, %r804, %r114;
shr.u16 %rs76, %rs73, 15;
cvt.u64.u16 %rd271, %rs76;
mul.wide.u32 %rd272, %r805, 2;
or.b64 %rd273, %rd272, %rd271;
shl.b64 %rd274, %rd273, 7;
and.b16 %rs77, %rs73, 127;
cvt.u64.u16 %rd275, %rs77;
or.b64 %rd276, %rd274, %rd275;
mul.lo.s32 %r806, %r1716, %r113;
sub.s32 %r807, %r799, %r806;
shr.u64 %rd473, %rd276, %r807;
add.s32 %r808, %r806, %r113;
sub.s32 %r1715, %r808, %r799;
setp.gt.u32 %p145, %r1715, 63;
@%p145 bra $L__BB0_98;
$L__BB0_97:
add.s32 %r120, %r1716, 1;
shl.b32 %r809, %r1716, 1;
add.s32 %r811, %r342, %r809;
ld.shared.u16 %rs78, [%r811+2];
shr.u16 %rs79, %rs78, 7;
and.b16 %rs80, %rs79, 255;
cvt.u32.u16 %r812, %rs80;
sub.s32 %r813, %r812, %r85;
min.u32 %r814, %r813, %r114;
shr.u16 %rs81, %rs78, 15;
cvt.u64.u16 %rd277, %rs81;
mul.wide.u32 %rd278, %r814, 2;
or.b64 %rd279, %rd278, %rd277;
shl.b64 %rd280, %rd279, 7;
and.b16 %rs82, %rs78, 127;
cvt.u64.u16 %rd281, %rs82;
or.b64 %rd282, %rd280, %rd281;
shl.b64 %rd283, %rd282, %r1715;
or.b64 %rd473, %rd283, %rd473;
add.s32 %r1715, %r1715, %r113;
setp.lt.u32 %p146, %r1715, 64;
mov.u32 %r1716, %r120;
@%p146 bra $L__BB0_97;
$L__BB0_98:
shl.b32 %r815, %r1714, 3;
add.s32 %r817, %r342, %r815;
st.shared.u64 [%r817+8200], %rd473;
add.s32 %r1714, %r1714, %r2;
setp.lt.u32 %p147, %r1714, %r112;
@%p147 bra $L__BB0_96;
$L__BB0_99:
setp.ge.u32 %p377, %r4, %r7;
shl.b32 %r818, %r111, 3;
add.s32 %r820, %r342, %r818;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd76;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd284, [retval0+0];
ld.param.b64 %rd285, [retval0+8];
}
cvt.u32.u64 %r821, %rd284;
add.s32 %r822, %r820, %r821;
add.s32 %r1729, %r822, 12296;
@%p377 bra $L__BB0_124;
mov.u32 %r824, -1;
shl.b32 %r825, %r824, %r86;
not.b32 %r124, %r825;
mov.u32 %r1717, 0;
mov.u32 %r1718, %r4;
$L__BB0_101:
setp.gt.u32 %p149, %r1718, 4095;
@%p149 bra $L__BB0_123;
sub.s32 %r128, %r5, %r1717;
shr.u32 %r827, %r128, 7;
add.s32 %r828, %r827, 1;
and.b32 %r129, %r828, 3;
setp.eq.s32 %p150, %r129, 0;
mov.u32 %r1723, %r1718;
@%p150 bra $L__BB0_112;
shl.b32 %r829, %r1718, 1;
add.s32 %r130, %r342, %r829;
ld.shared.u16 %rs83, [%r130];
shr.u16 %rs17, %rs83, 7;
and.b16 %rs84, %rs17, 255;
cvt.u32.u16 %r831, %rs84;
sub.s32 %r832, %r831, %r85;
setp.lt.u32 %p151, %r832, %r124;
@%p151 bra $L__BB0_105;
add.s32 %r131, %r1729, 1;
st.shared.u8 [%r1729], %rs17;
mov.u32 %r1729, %r131;
$L__BB0_105:
add.s32 %r1723, %r1718, 128;
setp.eq.s32 %p152, %r129, 1;
@%p152 bra $L__BB0_112;
ld.shared.u16 %rs85, [%r130+256];
shr.u16 %rs18, %rs85, 7;
and.b16 %rs86, %rs18, 255;
cvt.u32.u16 %r833, %rs86;
sub.s32 %r834, %r833, %r85;
setp.lt.u32 %p153, %r834, %r124;
@%p153 bra $L__BB0_108;
add.s32 %r134, %r1729, 1;
st.shared.u8 [%r1729], %rs18;
mov.u32 %r1729, %r134;
$L__BB0_108:
add.s32 %r1723, %r1718, 256;
setp.eq.s32 %p154, %r129, 2;
@%p154 bra $L__BB0_112;
ld.shared.u16 %rs87, [%r130+512];
shr.u16 %rs19, %rs87, 7;
and.b16 %rs88, %rs19, 255;
cvt.u32.u16 %r835, %rs88;
sub.s32 %r836, %r835, %r85;
setp.lt.u32 %p155, %r836, %r124;
@%p155 bra $L__BB0_111;
add.s32 %r137, %r1729, 1;
st.shared.u8 [%r1729], %rs19;
mov.u32 %r1729, %r137;
$L__BB0_111:
add.s32 %r1723, %r1718, 384;
$L__BB0_112:
setp.lt.u32 %p156, %r128, 384;
@%p156 bra $L__BB0_123;
shl.b32 %r837, %r1723, 1;
add.s32 %r1728, %r342, %r837;
$L__BB0_114:
ld.shared.u16 %rs89, [%r1728];
shr.u16 %rs20, %rs89, 7;
and.b16 %rs90, %rs20, 255;
cvt.u32.u16 %r839, %rs90;
sub.s32 %r840, %r839, %r85;
setp.lt.u32 %p157, %r840, %r124;
@%p157 bra $L__BB0_116;
add.s32 %r147, %r1729, 1;
st.shared.u8 [%r1729], %rs20;
mov.u32 %r1729, %r147;
$L__BB0_116:
ld.shared.u16 %rs91, [%r1728+256];
shr.u16 %rs21, %rs91, 7;
and.b16 %rs92, %rs21, 255;
cvt.u32.u16 %r841, %rs92;
sub.s32 %r842, %r841, %r85;
setp.lt.u32 %p158, %r842, %r124;
@%p158 bra $L__BB0_118;
add.s32 %r149, %r1729, 1;
st.shared.u8 [%r1729], %rs21;
mov.u32 %r1729, %r149;
$L__BB0_118:
ld.shared.u16 %rs93, [%r1728+512];
shr.u16 %rs22, %rs93, 7;
and.b16 %rs94, %rs22, 255;
cvt.u32.u16 %r843, %rs94;
sub.s32 %r844, %r843, %r85;
setp.lt.u32 %p159, %r844, %r124;
@%p159 bra $L__BB0_120;
add.s32 %r151, %r1729, 1;
st.shared.u8 [%r1729], %rs22;
mov.u32 %r1729, %r151;
$L__BB0_120:
ld.shared.u16 %rs95, [%r1728+768];
shr.u16 %rs23, %rs95, 7;
and.b16 %rs96, %rs23, 255;
cvt.u32.u16 %r845, %rs96;
sub.s32 %r846, %r845, %r85;
setp.lt.u32 %p160, %r846, %r124;
@%p160 bra $L__BB0_122;
add.s32 %r153, %r1729, 1;
st.shared.u8 [%r1729], %rs23;
mov.u32 %r1729, %r153;
$L__BB0_122:
add.s32 %r1728, %r1728, 1024;
add.s32 %r1723, %r1723, 512;
setp.lt.u32 %p161, %r1723, 4096;
@%p161 bra $L__BB0_114;
$L__BB0_123:
add.s32 %r1718, %r1718, 1;
setp.lt.u32 %p162, %r1718, %r7;
add.s32 %r1717, %r1717, 1;
@%p162 bra $L__BB0_101;
$L__BB0_124:
add.s64 %rd83, %rd59, %rd474;
setp.ne.s32 %p163, %r335, 5;
@%p163 bra $L__BB0_176;
setp.gt.u32 %p164, %r1, 255;
mov.u64 %rd476, 0;
@%p164 bra $L__BB0_128;
mov.u64 %rd476, 0;
mov.u32 %r1734, %r1;
$L__BB0_127:
mul.lo.s32 %r847, %r1734, 34;
and.b32 %r848, %r847, 8190;
add.s32 %r850, %r342, %r848;
ld.shared.u16 %rs97, [%r850];
shr.u16 %rs98, %rs97, 10;
and.b16 %rs99, %rs98, 31;
setp.ne.s16 %p165, %rs99, 0;
cvt.u64.u16 %rd289, %rs99;
selp.u64 %rd290, -1, 0, %p165;
bfi.b64 %rd291, %rd290, %rd289, 32, 1;
add.s64 %rd476, %rd291, %rd476;
add.s32 %r1734, %r1734, %r2;
setp.lt.u32 %p166, %r1734, 256;
@%p166 bra $L__BB0_127;
$L__BB0_128:
mov.u32 %r1735, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd476;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd292, [retval0+0];
ld.param.b64 %rd87, [retval0+8];
}
setp.eq.s64 %p167, %rd87, 0;
@%p167 bra $L__BB0_130;
cvt.u32.u64 %r852, %rd87;
shr.u64 %rd293, %rd87, 32;
cvt.u32.u64 %r853, %rd293;
div.u32 %r1735, %r852, %r853;
$L__BB0_130:
add.s32 %r854, %r1735, -7;
setp.gt.u32 %p168, %r1735, 7;
selp.b32 %r164, %r854, 0, %p168;
mov.u64 %rd481, 0;
mov.u64 %rd482, %rd481;
mov.u64 %rd483, %rd481;
mov.u64 %rd484, %rd481;
@%p164 bra $L__BB0_133;
mov.u64 %rd481, 0;
mov.u32 %r1736, %r1;
$L__BB0_132:
mul.lo.s32 %r855, %r1736, 34;
and.b32 %r856, %r855, 8190;
add.s32 %r858, %r342, %r856;
ld.shared.u16 %r859, [%r858];
shr.u32 %r860, %r859, 10;
and.b32 %r861, %r860, 31;
sub.s32 %r862, %r861, %r164;
shr.u32 %r863, %r862, 2;
shl.b32 %r864, %r862, 4;
and.b32 %r865, %r864, 48;
setp.eq.s32 %p170, %r863, 0;
selp.u64 %rd302, 1, 0, %p170;
shl.b64 %rd303, %rd302, %r865;
add.s64 %rd484, %rd484, %rd303;
setp.eq.s32 %p171, %r863, 1;
selp.u64 %rd304, 1, 0, %p171;
shl.b64 %rd305, %rd304, %r865;
add.s64 %rd483, %rd483, %rd305;
setp.eq.s32 %p172, %r863, 2;
selp.u64 %rd306, 1, 0, %p172;
shl.b64 %rd307, %rd306, %r865;
add.s64 %rd482, %rd482, %rd307;
setp.eq.s32 %p173, %r863, 3;
selp.u64 %rd308, 1, 0, %p173;
shl.b64 %rd309, %rd308, %r865;
add.s64 %rd481, %rd481, %rd309;
add.s32 %r1736, %r1736, %r2;
setp.lt.u32 %p174, %r1736, 256;
@%p174 bra $L__BB0_132;
$L__BB0_133:
mov.u32 %r1745, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd484;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd310, [retval0+0];
ld.param.b64 %rd311, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd483;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd312, [retval0+0];
ld.param.b64 %rd313, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd482;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd314, [retval0+0];
ld.param.b64 %rd315, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd481;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd316, [retval0+0];
ld.param.b64 %rd317, [retval0+8];
}
cvt.u32.u64 %r867, %rd311;
and.b32 %r868, %r867, 65535;
shr.u64 %rd318, %rd311, 16;
cvt.u32.u64 %r869, %rd318;
and.b32 %r870, %r869, 65535;
add.s32 %r871, %r870, %r868;
shr.u64 %rd319, %rd311, 32;
cvt.u32.u64 %r872, %rd319;
and.b32 %r873, %r872, 65535;
add.s32 %r874, %r873, %r871;
shr.u64 %rd320, %rd311, 48;
cvt.u32.u64 %r875, %rd320;
add.s32 %r876, %r874, %r875;
cvt.u32.u64 %r877, %rd313;
and.b32 %r878, %r877, 65535;
add.s32 %r879, %r878, %r876;
shr.u64 %rd321, %rd313, 16;
cvt.u32.u64 %r880, %rd321;
and.b32 %r881, %r880, 65535;
add.s32 %r882, %r881, %r879;
shr.u64 %rd322, %rd313, 32;
cvt.u32.u64 %r883, %rd322;
and.b32 %r884, %r883, 65535;
add.s32 %r885, %r884, %r882;
shr.u64 %rd323, %rd313, 48;
cvt.u32.u64 %r886, %rd323;
add.s32 %r887, %r885, %r886;
cvt.u32.u64 %r888, %rd315;
and.b32 %r889, %r888, 65535;
add.s32 %r890, %r889, %r887;
shr.u64 %rd324, %rd315, 16;
cvt.u32.u64 %r891, %rd324;
and.b32 %r892, %r891, 65535;
add.s32 %r893, %r892, %r890;
shr.u64 %rd325, %rd315, 32;
cvt.u32.u64 %r894, %rd325;
and.b32 %r895, %r894, 65535;
add.s32 %r896, %r895, %r893;
shr.u64 %rd326, %rd315, 48;
cvt.u32.u64 %r897, %rd326;
add.s32 %r898, %r896, %r897;
cvt.u32.u64 %r899, %rd317;
and.b32 %r900, %r899, 65535;
add.s32 %r901, %r900, %r898;
shr.u64 %rd327, %rd317, 16;
cvt.u32.u64 %r902, %rd327;
and.b32 %r903, %r902, 65535;
add.s32 %r904, %r903, %r901;
shr.u64 %rd328, %rd317, 32;
cvt.u32.u64 %r905, %rd328;
and.b32 %r906, %r905, 65535;
add.s32 %r907, %r906, %r904;
shr.u64 %rd329, %rd317, 48;
cvt.u32.u64 %r908, %rd329;
add.s32 %r909, %r907, %r908;
shl.b32 %r910, %r867, 3;
and.b32 %r911, %r910, 524280;
mov.u32 %r912, 2304;
sub.s32 %r913, %r912, %r911;
shl.b32 %r914, %r869, 3;
and.b32 %r915, %r914, 524280;
sub.s32 %r916, %r912, %r915;
setp.lt.u32 %p175, %r916, %r913;
add.s32 %r917, %r164, 1;
selp.b32 %r918, %r917, %r164, %p175;
min.u32 %r919, %r916, %r913;
shl.b32 %r920, %r872, 3;
and.b32 %r921, %r920, 524280;
sub.s32 %r922, %r912, %r921;
setp.lt.u32 %p176, %r922, %r919;
add.s32 %r923, %r164, 2;
selp.b32 %r924, %r923, %r918, %p176;
min.u32 %r925, %r922, %r919;
shl.b32 %r926, %r875, 3;
sub.s32 %r927, %r912, %r926;
setp.lt.u32 %p177, %r927, %r925;
add.s32 %r928, %r164, 3;
selp.b32 %r929, %r928, %r924, %p177;
min.u32 %r930, %r927, %r925;
shl.b32 %r931, %r877, 3;
and.b32 %r932, %r931, 524280;
sub.s32 %r933, %r912, %r932;
setp.lt.u32 %p178, %r933, %r930;
add.s32 %r934, %r164, 4;
selp.b32 %r935, %r934, %r929, %p178;
min.u32 %r936, %r933, %r930;
shl.b32 %r937, %r880, 3;
and.b32 %r938, %r937, 524280;
sub.s32 %r939, %r912, %r938;
setp.lt.u32 %p179, %r939, %r936;
add.s32 %r940, %r164, 5;
selp.b32 %r941, %r940, %r935, %p179;
min.u32 %r942, %r939, %r936;
shl.b32 %r943, %r883, 3;
and.b32 %r944, %r943, 524280;
sub.s32 %r945, %r912, %r944;
setp.lt.u32 %p180, %r945, %r942;
add.s32 %r946, %r164, 6;
selp.b32 %r947, %r946, %r941, %p180;
min.u32 %r948, %r945, %r942;
shl.b32 %r949, %r886, 3;
sub.s32 %r950, %r912, %r949;
setp.lt.u32 %p181, %r950, %r948;
add.s32 %r951, %r164, 7;
selp.b32 %r952, %r951, %r947, %p181;
min.u32 %r953, %r950, %r948;
shl.b32 %r954, %r888, 3;
and.b32 %r955, %r954, 524280;
sub.s32 %r956, %r912, %r955;
setp.lt.u32 %p182, %r956, %r953;
add.s32 %r957, %r164, 8;
selp.b32 %r958, %r957, %r952, %p182;
min.u32 %r959, %r956, %r953;
shl.b32 %r960, %r891, 3;
and.b32 %r961, %r960, 524280;
sub.s32 %r962, %r912, %r961;
setp.lt.u32 %p183, %r962, %r959;
add.s32 %r963, %r164, 9;
selp.b32 %r964, %r963, %r958, %p183;
min.u32 %r965, %r962, %r959;
shl.b32 %r966, %r894, 3;
and.b32 %r967, %r966, 524280;
sub.s32 %r968, %r912, %r967;
setp.lt.u32 %p184, %r968, %r965;
add.s32 %r969, %r164, 10;
selp.b32 %r970, %r969, %r964, %p184;
min.u32 %r971, %r968, %r965;
shl.b32 %r972, %r897, 3;
sub.s32 %r973, %r912, %r972;
setp.lt.u32 %p185, %r973, %r971;
add.s32 %r974, %r164, 11;
selp.b32 %r975, %r974, %r970, %p185;
min.u32 %r976, %r973, %r971;
shl.b32 %r977, %r899, 3;
and.b32 %r978, %r977, 524280;
sub.s32 %r979, %r912, %r978;
setp.lt.u32 %p186, %r979, %r976;
add.s32 %r980, %r164, 12;
selp.b32 %r981, %r980, %r975, %p186;
min.u32 %r982, %r979, %r976;
shl.b32 %r983, %r902, 3;
and.b32 %r984, %r983, 524280;
sub.s32 %r985, %r912, %r984;
setp.lt.u32 %p187, %r985, %r982;
add.s32 %r986, %r164, 13;
selp.b32 %r987, %r986, %r981, %p187;
min.u32 %r988, %r985, %r982;
shl.b32 %r989, %r905, 3;
and.b32 %r990, %r989, 524280;
sub.s32 %r991, %r912, %r990;
setp.lt.u32 %p188, %r991, %r988;
add.s32 %r992, %r164, 14;
selp.b32 %r993, %r992, %r987, %p188;
min.u32 %r994, %r991, %r988;
shl.b32 %r995, %r908, 3;
sub.s32 %r996, %r912, %r995;
setp.lt.u32 %p189, %r996, %r994;
add.s32 %r997, %r164, 15;
selp.b32 %r998, %r997, %r993, %p189;
min.u32 %r999, %r996, %r994;
shl.b32 %r1000, %r874, 3;
mov.u32 %r1001, 2560;
sub.s32 %r1002, %r1001, %r1000;
setp.lt.u32 %p190, %r1002, %r999;
selp.b32 %r1003, %r164, %r998, %p190;
min.u32 %r1004, %r1002, %r999;
sub.s32 %r1005, %r868, %r876;
shl.b32 %r1006, %r1005, 3;
add.s32 %r1007, %r1006, 2560;
setp.lt.u32 %p191, %r1007, %r1004;
or.pred %p192, %p191, %p190;
selp.b32 %r1008, 2, 1, %p192;
selp.b32 %r1009, %r917, %r1003, %p191;
min.u32 %r1010, %r1007, %r1004;
sub.s32 %r1011, %r871, %r879;
shl.b32 %r1012, %r1011, 3;
add.s32 %r1013, %r1012, 2560;
setp.lt.u32 %p193, %r1013, %r1010;
selp.b32 %r1014, %r923, %r1009, %p193;
min.u32 %r1015, %r1013, %r1010;
sub.s32 %r1016, %r874, %r882;
shl.b32 %r1017, %r1016, 3;
add.s32 %r1018, %r1017, 2560;
setp.lt.u32 %p194, %r1018, %r1015;
or.pred %p195, %p194, %p193;
selp.b32 %r1019, 2, %r1008, %p195;
selp.b32 %r1020, %r928, %r1014, %p194;
min.u32 %r1021, %r1018, %r1015;
sub.s32 %r1022, %r876, %r885;
shl.b32 %r1023, %r1022, 3;
add.s32 %r1024, %r1023, 2560;
setp.lt.u32 %p196, %r1024, %r1021;
selp.b32 %r1025, %r934, %r1020, %p196;
min.u32 %r1026, %r1024, %r1021;
sub.s32 %r1027, %r879, %r887;
shl.b32 %r1028, %r1027, 3;
add.s32 %r1029, %r1028, 2560;
setp.lt.u32 %p197, %r1029, %r1026;
or.pred %p198, %p197, %p196;
selp.b32 %r1030, 2, %r1019, %p198;
selp.b32 %r1031, %r940, %r1025, %p197;
min.u32 %r1032, %r1029, %r1026;
sub.s32 %r1033, %r882, %r890;
shl.b32 %r1034, %r1033, 3;
add.s32 %r1035, %r1034, 2560;
setp.lt.u32 %p199, %r1035, %r1032;
selp.b32 %r1036, %r946, %r1031, %p199;
min.u32 %r1037, %r1035, %r1032;
sub.s32 %r1038, %r885, %r893;
shl.b32 %r1039, %r1038, 3;
add.s32 %r1040, %r1039, 2560;
setp.lt.u32 %p200, %r1040, %r1037;
or.pred %p201, %p200, %p199;
selp.b32 %r1041, 2, %r1030, %p201;
selp.b32 %r1042, %r951, %r1036, %p200;
min.u32 %r1043, %r1040, %r1037;
sub.s32 %r1044, %r887, %r896;
shl.b32 %r1045, %r1044, 3;
add.s32 %r1046, %r1045, 2560;
setp.lt.u32 %p202, %r1046, %r1043;
selp.b32 %r1047, %r957, %r1042, %p202;
min.u32 %r1048, %r1046, %r1043;
sub.s32 %r1049, %r890, %r898;
shl.b32 %r1050, %r1049, 3;
add.s32 %r1051, %r1050, 2560;
setp.lt.u32 %p203, %r1051, %r1048;
or.pred %p204, %p203, %p202;
selp.b32 %r1052, 2, %r1041, %p204;
selp.b32 %r1053, %r963, %r1047, %p203;
min.u32 %r1054, %r1051, %r1048;
sub.s32 %r1055, %r893, %r901;
shl.b32 %r1056, %r1055, 3;
add.s32 %r1057, %r1056, 2560;
setp.lt.u32 %p205, %r1057, %r1054;
selp.b32 %r1058, %r969, %r1053, %p205;
min.u32 %r1059, %r1057, %r1054;
sub.s32 %r1060, %r896, %r904;
shl.b32 %r1061, %r1060, 3;
add.s32 %r1062, %r1061, 2560;
setp.lt.u32 %p206, %r1062, %r1059;
or.pred %p207, %p206, %p205;
selp.b32 %r1063, 2, %r1052, %p207;
selp.b32 %r1064, %r974, %r1058, %p206;
min.u32 %r1065, %r1062, %r1059;
sub.s32 %r1066, %r898, %r907;
shl.b32 %r1067, %r1066, 3;
add.s32 %r1068, %r1067, 2560;
setp.lt.u32 %p208, %r1068, %r1065;
selp.b32 %r1069, %r980, %r1064, %p208;
min.u32 %r1070, %r1068, %r1065;
sub.s32 %r1071, %r901, %r909;
shl.b32 %r1072, %r1071, 3;
add.s32 %r1073, %r1072, 2560;
setp.lt.u32 %p209, %r1073, %r1070;
or.pred %p210, %p209, %p208;
selp.b32 %r1074, 2, %r1063, %p210;
selp.b32 %r1075, %r986, %r1069, %p209;
min.u32 %r1076, %r1073, %r1070;
shl.b32 %r1077, %r885, 3;
mov.u32 %r1078, 2816;
sub.s32 %r1079, %r1078, %r1077;
setp.lt.u32 %p211, %r1079, %r1076;
selp.b32 %r1080, %r164, %r1075, %p211;
min.u32 %r1081, %r1079, %r1076;
sub.s32 %r1082, %r868, %r887;
shl.b32 %r1083, %r1082, 3;
add.s32 %r1084, %r1083, 2816;
setp.lt.u32 %p212, %r1084, %r1081;
or.pred %p213, %p212, %p211;
selp.b32 %r1085, 3, %r1074, %p213;
selp.b32 %r1086, %r917, %r1080, %p212;
min.u32 %r1087, %r1084, %r1081;
sub.s32 %r1088, %r871, %r890;
shl.b32 %r1089, %r1088, 3;
add.s32 %r1090, %r1089, 2816;
setp.lt.u32 %p214, %r1090, %r1087;
selp.b32 %r1091, %r923, %r1086, %p214;
min.u32 %r1092, %r1090, %r1087;
sub.s32 %r1093, %r874, %r893;
shl.b32 %r1094, %r1093, 3;
add.s32 %r1095, %r1094, 2816;
setp.lt.u32 %p215, %r1095, %r1092;
or.pred %p216, %p215, %p214;
selp.b32 %r1096, 3, %r1085, %p216;
selp.b32 %r1097, %r928, %r1091, %p215;
min.u32 %r1098, %r1095, %r1092;
sub.s32 %r1099, %r876, %r896;
shl.b32 %r1100, %r1099, 3;
add.s32 %r1101, %r1100, 2816;
setp.lt.u32 %p217, %r1101, %r1098;
selp.b32 %r1102, %r934, %r1097, %p217;
min.u32 %r1103, %r1101, %r1098;
sub.s32 %r1104, %r879, %r898;
shl.b32 %r1105, %r1104, 3;
add.s32 %r1106, %r1105, 2816;
setp.lt.u32 %p218, %r1106, %r1103;
or.pred %p219, %p218, %p217;
selp.b32 %r1107, 3, %r1096, %p219;
selp.b32 %r1108, %r940, %r1102, %p218;
min.u32 %r1109, %r1106, %r1103;
sub.s32 %r1110, %r882, %r901;
shl.b32 %r1111, %r1110, 3;
add.s32 %r1112, %r1111, 2816;
setp.lt.u32 %p220, %r1112, %r1109;
selp.b32 %r1113, %r946, %r1108, %p220;
min.u32 %r1114, %r1112, %r1109;
sub.s32 %r1115, %r885, %r904;
shl.b32 %r1116, %r1115, 3;
add.s32 %r1117, %r1116, 2816;
setp.lt.u32 %p221, %r1117, %r1114;
or.pred %p222, %p221, %p220;
selp.b32 %r1118, 3, %r1107, %p222;
selp.b32 %r1119, %r951, %r1113, %p221;
min.u32 %r1120, %r1117, %r1114;
sub.s32 %r1121, %r887, %r907;
shl.b32 %r1122, %r1121, 3;
add.s32 %r1123, %r1122, 2816;
setp.lt.u32 %p223, %r1123, %r1120;
selp.b32 %r1124, %r957, %r1119, %p223;
min.u32 %r1125, %r1123, %r1120;
sub.s32 %r1126, %r890, %r909;
shl.b32 %r1127, %r1126, 3;
add.s32 %r1128, %r1127, 2816;
setp.lt.u32 %p224, %r1128, %r1125;
or.pred %p225, %p224, %p223;
selp.b32 %r1129, 3, %r1118, %p225;
selp.b32 %r1130, %r963, %r1124, %p224;
min.u32 %r1131, %r1128, %r1125;
shl.b32 %r1132, %r907, 3;
mov.u32 %r1133, 3072;
sub.s32 %r1134, %r1133, %r1132;
setp.lt.u32 %p226, %r1134, %r1131;
selp.b32 %r1135, %r164, %r1130, %p226;
min.u32 %r1136, %r1134, %r1131;
sub.s32 %r1137, %r868, %r909;
shl.b32 %r1138, %r1137, 3;
add.s32 %r1139, %r1138, 3072;
setp.lt.u32 %p227, %r1139, %r1136;
or.pred %p228, %p227, %p226;
selp.b32 %r168, 4, %r1129, %p228;
selp.b32 %r167, %r917, %r1135, %p227;
setp.ge.u32 %p229, %r4, %r7;
@%p229 bra $L__BB0_143;
mov.u32 %r1142, -1;
shl.b32 %r1143, %r1142, %r168;
not.b32 %r169, %r1143;
mov.u32 %r1737, 0;
mov.u32 %r1738, %r4;
mov.u32 %r1745, %r1737;
$L__BB0_135:
setp.gt.u32 %p230, %r1738, 4095;
@%p230 bra $L__BB0_142;
sub.s32 %r173, %r5, %r1737;
shr.u32 %r1145, %r173, 7;
add.s32 %r1146, %r1145, 1;
and.b32 %r174, %r1146, 3;
setp.eq.s32 %p231, %r174, 0;
mov.u32 %r1740, %r1738;
@%p231 bra $L__BB0_140;
shl.b32 %r1147, %r1738, 1;
add.s32 %r175, %r342, %r1147;
ld.shared.u16 %r1149, [%r175];
shr.u32 %r1150, %r1149, 10;
and.b32 %r1151, %r1150, 31;
sub.s32 %r1152, %r1151, %r167;
setp.ge.u32 %p232, %r1152, %r169;
selp.u32 %r1153, 1, 0, %p232;
add.s32 %r1745, %r1745, %r1153;
add.s32 %r1740, %r1738, 128;
setp.eq.s32 %p233, %r174, 1;
@%p233 bra $L__BB0_140;
ld.shared.u16 %r1154, [%r175+256];
shr.u32 %r1155, %r1154, 10;
and.b32 %r1156, %r1155, 31;
sub.s32 %r1157, %r1156, %r167;
setp.ge.u32 %p234, %r1157, %r169;
selp.u32 %r1158, 1, 0, %p234;
add.s32 %r1745, %r1745, %r1158;
add.s32 %r1740, %r1738, 256;
setp.eq.s32 %p235, %r174, 2;
@%p235 bra $L__BB0_140;
ld.shared.u16 %r1159, [%r175+512];
shr.u32 %r1160, %r1159, 10;
and.b32 %r1161, %r1160, 31;
sub.s32 %r1162, %r1161, %r167;
setp.ge.u32 %p236, %r1162, %r169;
selp.u32 %r1163, 1, 0, %p236;
add.s32 %r1745, %r1745, %r1163;
add.s32 %r1740, %r1738, 384;
$L__BB0_140:
setp.lt.u32 %p237, %r173, 384;
@%p237 bra $L__BB0_142;
$L__BB0_141:
shl.b32 %r1164, %r1740, 1;
add.s32 %r1166, %r342, %r1164;
ld.shared.u16 %r1167, [%r1166];
shr.u32 %r1168, %r1167, 10;
and.b32 %r1169, %r1168, 31;
sub.s32 %r1170, %r1169, %r167;
setp.ge.u32 %p238, %r1170, %r169;
selp.u32 %r1171, 1, 0, %p238;
add.s32 %r1172, %r1745, %r1171;
ld.shared.u16 %r1173, [%r1166+256];
shr.u32 %r1174, %r1173, 10;
and.b32 %r1175, %r1174, 31;
sub.s32 %r1176, %r1175, %r167;
setp.ge.u32 %p239, %r1176, %r169;
selp.u32 %r1177, 1, 0, %p239;
add.s32 %r1178, %r1172, %r1177;
ld.shared.u16 %r1179, [%r1166+512];
shr.u32 %r1180, %r1179, 10;
and.b32 %r1181, %r1180, 31;
sub.s32 %r1182, %r1181, %r167;
setp.ge.u32 %p240, %r1182, %r169;
selp.u32 %r1183, 1, 0, %p240;
add.s32 %r1184, %r1178, %r1183;
ld.shared.u16 %r1185, [%r1166+768];
shr.u32 %r1186, %r1185, 10;
and.b32 %r1187, %r1186, 31;
sub.s32 %r1188, %r1187, %r167;
setp.ge.u32 %p241, %r1188, %r169;
selp.u32 %r1189, 1, 0, %p241;
add.s32 %r1745, %r1184, %r1189;
add.s32 %r1740, %r1740, 512;
setp.lt.u32 %p242, %r1740, 4096;
@%p242 bra $L__BB0_141;
$L__BB0_142:
add.s32 %r1738, %r1738, 1;
setp.lt.u32 %p243, %r1738, %r7;
add.s32 %r1737, %r1737, 1;
@%p243 bra $L__BB0_135;
$L__BB0_143:
shl.b32 %r193, %r168, 6;
add.s32 %r1190, %r193, 705;
cvt.u64.u32 %rd330, %r1190;
cvt.u64.u32 %rd100, %r1745;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd100;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd331, [retval0+0];
ld.param.b64 %rd332, [retval0+8];
}
add.s64 %rd333, %rd332, 7;
shr.u64 %rd334, %rd333, 3;
add.s64 %rd487, %rd334, %rd330;
setp.gt.u64 %p244, %rd487, %rd12;
@%p244 bra $L__BB0_176;
setp.ne.s32 %p245, %r1, 0;
@%p245 bra $L__BB0_146;
shl.b32 %r1191, %r167, 8;
or.b32 %r1192, %r1191, %r168;
cvt.u64.u32 %rd335, %r1192;
st.shared.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], %rd335;
$L__BB0_146:
add.s32 %r194, %r193, 704;
add.s32 %r195, %r168, 11;
setp.ge.u32 %p246, %r1, %r194;
@%p246 bra $L__BB0_151;
mov.u32 %r1193, -1;
shl.b32 %r1194, %r1193, %r168;
not.b32 %r196, %r1194;
mov.u32 %r1747, %r1;
$L__BB0_148:
shl.b32 %r1195, %r1747, 6;
div.u32 %r1749, %r1195, %r195;
shl.b32 %r1196, %r1749, 1;
add.s32 %r1198, %r342, %r1196;
ld.shared.u16 %rs100, [%r1198];
shr.u16 %rs101, %rs100, 10;
and.b16 %rs102, %rs101, 31;
cvt.u32.u16 %r1199, %rs102;
sub.s32 %r1200, %r1199, %r167;
min.u32 %r1201, %r1200, %r196;
shr.u16 %rs103, %rs100, 15;
cvt.u64.u16 %rd336, %rs103;
mul.wide.u32 %rd337, %r1201, 2;
or.b64 %rd338, %rd337, %rd336;
shl.b64 %rd339, %rd338, 10;
and.b16 %rs104, %rs100, 1023;
cvt.u64.u16 %rd340, %rs104;
or.b64 %rd341, %rd339, %rd340;
mul.lo.s32 %r1202, %r1749, %r195;
sub.s32 %r1203, %r1195, %r1202;
shr.u64 %rd486, %rd341, %r1203;
add.s32 %r1204, %r1202, %r195;
sub.s32 %r1748, %r1204, %r1195;
setp.gt.u32 %p247, %r1748, 63;
@%p247 bra $L__BB0_150;
$L__BB0_149:
add.s32 %r202, %r1749, 1;
shl.b32 %r1205, %r1749, 1;
add.s32 %r1207, %r342, %r1205;
ld.shared.u16 %rs105, [%r1207+2];
shr.u16 %rs106, %rs105, 10;
and.b16 %rs107, %rs106, 31;
cvt.u32.u16 %r1208, %rs107;
sub.s32 %r1209, %r1208, %r167;
min.u32 %r1210, %r1209, %r196;
shr.u16 %rs108, %rs105, 15;
cvt.u64.u16 %rd342, %rs108;
mul.wide.u32 %rd343, %r1210, 2;
or.b64 %rd344, %rd343, %rd342;
shl.b64 %rd345, %rd344, 10;
and.b16 %rs109, %rs105, 1023;
cvt.u64.u16 %rd346, %rs109;
or.b64 %rd347, %rd345, %rd346;
shl.b64 %rd348, %rd347, %r1748;
or.b64 %rd486, %rd348, %rd486;
add.s32 %r1748, %r1748, %r195;
setp.lt.u32 %p248, %r1748, 64;
mov.u32 %r1749, %r202;
@%p248 bra $L__BB0_149;
$L__BB0_150:
shl.b32 %r1211, %r1747, 3;
add.s32 %r1213, %r342, %r1211;
st.shared.u64 [%r1213+8200], %rd486;
add.s32 %r1747, %r1747, %r2;
setp.lt.u32 %p249, %r1747, %r194;
@%p249 bra $L__BB0_148;
$L__BB0_151:
setp.ge.u32 %p379, %r4, %r7;
shl.b32 %r1214, %r193, 3;
add.s32 %r1216, %r342, %r1214;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd100;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd349, [retval0+0];
ld.param.b64 %rd350, [retval0+8];
}
cvt.u32.u64 %r1217, %rd349;
add.s32 %r1218, %r1216, %r1217;
add.s32 %r1762, %r1218, 13832;
@%p379 bra $L__BB0_176;
mov.u32 %r1220, -1;
shl.b32 %r1221, %r1220, %r168;
not.b32 %r206, %r1221;
mov.u32 %r1750, 0;
mov.u32 %r1751, %r4;
$L__BB0_153:
setp.gt.u32 %p251, %r1751, 4095;
@%p251 bra $L__BB0_175;
sub.s32 %r210, %r5, %r1750;
shr.u32 %r1223, %r210, 7;
add.s32 %r1224, %r1223, 1;
and.b32 %r211, %r1224, 3;
setp.eq.s32 %p252, %r211, 0;
mov.u32 %r1756, %r1751;
@%p252 bra $L__BB0_164;
shl.b32 %r1225, %r1751, 1;
add.s32 %r212, %r342, %r1225;
ld.shared.u16 %rs110, [%r212];
shr.u16 %rs24, %rs110, 10;
and.b16 %rs111, %rs24, 31;
cvt.u32.u16 %r1227, %rs111;
sub.s32 %r1228, %r1227, %r167;
setp.lt.u32 %p253, %r1228, %r206;
@%p253 bra $L__BB0_157;
add.s32 %r213, %r1762, 1;
st.shared.u8 [%r1762], %rs111;
mov.u32 %r1762, %r213;
$L__BB0_157:
add.s32 %r1756, %r1751, 128;
setp.eq.s32 %p254, %r211, 1;
@%p254 bra $L__BB0_164;
ld.shared.u16 %rs113, [%r212+256];
shr.u16 %rs25, %rs113, 10;
and.b16 %rs114, %rs25, 31;
cvt.u32.u16 %r1229, %rs114;
sub.s32 %r1230, %r1229, %r167;
setp.lt.u32 %p255, %r1230, %r206;
@%p255 bra $L__BB0_160;
add.s32 %r216, %r1762, 1;
st.shared.u8 [%r1762], %rs114;
mov.u32 %r1762, %r216;
$L__BB0_160:
add.s32 %r1756, %r1751, 256;
setp.eq.s32 %p256, %r211, 2;
@%p256 bra $L__BB0_164;
ld.shared.u16 %rs116, [%r212+512];
shr.u16 %rs26, %rs116, 10;
and.b16 %rs117, %rs26, 31;
cvt.u32.u16 %r1231, %rs117;
sub.s32 %r1232, %r1231, %r167;
setp.lt.u32 %p257, %r1232, %r206;
@%p257 bra $L__BB0_163;
add.s32 %r219, %r1762, 1;
st.shared.u8 [%r1762], %rs117;
mov.u32 %r1762, %r219;
$L__BB0_163:
add.s32 %r1756, %r1751, 384;
$L__BB0_164:
setp.lt.u32 %p258, %r210, 384;
@%p258 bra $L__BB0_175;
shl.b32 %r1233, %r1756, 1;
add.s32 %r1761, %r342, %r1233;
$L__BB0_166:
ld.shared.u16 %rs119, [%r1761];
shr.u16 %rs27, %rs119, 10;
and.b16 %rs120, %rs27, 31;
cvt.u32.u16 %r1235, %rs120;
sub.s32 %r1236, %r1235, %r167;
setp.lt.u32 %p259, %r1236, %r206;
@%p259 bra $L__BB0_168;
add.s32 %r229, %r1762, 1;
st.shared.u8 [%r1762], %rs120;
mov.u32 %r1762, %r229;
$L__BB0_168:
ld.shared.u16 %rs122, [%r1761+256];
shr.u16 %rs28, %rs122, 10;
and.b16 %rs123, %rs28, 31;
cvt.u32.u16 %r1237, %rs123;
sub.s32 %r1238, %r1237, %r167;
setp.lt.u32 %p260, %r1238, %r206;
@%p260 bra $L__BB0_170;
add.s32 %r231, %r1762, 1;
st.shared.u8 [%r1762], %rs123;
mov.u32 %r1762, %r231;
$L__BB0_170:
ld.shared.u16 %rs125, [%r1761+512];
shr.u16 %rs29, %rs125, 10;
and.b16 %rs126, %rs29, 31;
cvt.u32.u16 %r1239, %rs126;
sub.s32 %r1240, %r1239, %r167;
setp.lt.u32 %p261, %r1240, %r206;
@%p261 bra $L__BB0_172;
add.s32 %r233, %r1762, 1;
st.shared.u8 [%r1762], %rs126;
mov.u32 %r1762, %r233;
$L__BB0_172:
ld.shared.u16 %rs128, [%r1761+768];
shr.u16 %rs30, %rs128, 10;
and.b16 %rs129, %rs30, 31;
cvt.u32.u16 %r1241, %rs129;
sub.s32 %r1242, %r1241, %r167;
setp.lt.u32 %p262, %r1242, %r206;
@%p262 bra $L__BB0_174;
add.s32 %r235, %r1762, 1;
st.shared.u8 [%r1762], %rs129;
mov.u32 %r1762, %r235;
$L__BB0_174:
add.s32 %r1761, %r1761, 1024;
add.s32 %r1756, %r1756, 512;
setp.lt.u32 %p263, %r1756, 4096;
@%p263 bra $L__BB0_166;
$L__BB0_175:
add.s32 %r1751, %r1751, 1;
setp.lt.u32 %p264, %r1751, %r7;
add.s32 %r1750, %r1750, 1;
@%p264 bra $L__BB0_153;
$L__BB0_176:
add.s64 %rd107, %rd83, %rd487;
setp.ne.s32 %p265, %r335, 6;
mov.u64 %rd500, 0;
@%p265 bra $L__BB0_228;
setp.gt.u32 %p266, %r1, 255;
mov.u64 %rd489, 0;
@%p266 bra $L__BB0_180;
mov.u64 %rd489, 0;
mov.u32 %r1767, %r1;
$L__BB0_179:
mul.lo.s32 %r1243, %r1767, 36;
and.b32 %r1244, %r1243, 8188;
add.s32 %r1246, %r342, %r1244;
ld.shared.u32 %r1247, [%r1246];
shr.u32 %r1248, %r1247, 23;
and.b32 %r1249, %r1248, 255;
setp.ne.s32 %p267, %r1249, 0;
cvt.u64.u32 %rd354, %r1249;
selp.u64 %rd355, -1, 0, %p267;
bfi.b64 %rd356, %rd355, %rd354, 32, 1;
add.s64 %rd489, %rd356, %rd489;
add.s32 %r1767, %r1767, %r2;
setp.lt.u32 %p268, %r1767, 256;
@%p268 bra $L__BB0_179;
$L__BB0_180:
mov.u32 %r1768, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd489;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd357, [retval0+0];
ld.param.b64 %rd111, [retval0+8];
}
setp.eq.s64 %p269, %rd111, 0;
@%p269 bra $L__BB0_182;
cvt.u32.u64 %r1251, %rd111;
shr.u64 %rd358, %rd111, 32;
cvt.u32.u64 %r1252, %rd358;
div.u32 %r1768, %r1251, %r1252;
$L__BB0_182:
add.s32 %r1253, %r1768, -7;
setp.gt.u32 %p270, %r1768, 7;
selp.b32 %r246, %r1253, 0, %p270;
mov.u64 %rd494, 0;
mov.u64 %rd495, %rd494;
mov.u64 %rd496, %rd494;
mov.u64 %rd497, %rd494;
@%p266 bra $L__BB0_185;
mov.u64 %rd494, 0;
mov.u32 %r1769, %r1;
$L__BB0_184:
mul.lo.s32 %r1254, %r1769, 36;
and.b32 %r1255, %r1254, 8188;
add.s32 %r1257, %r342, %r1255;
ld.shared.u32 %r1258, [%r1257];
shr.u32 %r1259, %r1258, 23;
and.b32 %r1260, %r1259, 255;
sub.s32 %r1261, %r1260, %r246;
shr.u32 %r1262, %r1261, 2;
shl.b32 %r1263, %r1261, 4;
and.b32 %r1264, %r1263, 48;
setp.eq.s32 %p272, %r1262, 0;
selp.u64 %rd367, 1, 0, %p272;
shl.b64 %rd368, %rd367, %r1264;
add.s64 %rd497, %rd497, %rd368;
setp.eq.s32 %p273, %r1262, 1;
selp.u64 %rd369, 1, 0, %p273;
shl.b64 %rd370, %rd369, %r1264;
add.s64 %rd496, %rd496, %rd370;
setp.eq.s32 %p274, %r1262, 2;
selp.u64 %rd371, 1, 0, %p274;
shl.b64 %rd372, %rd371, %r1264;
add.s64 %rd495, %rd495, %rd372;
setp.eq.s32 %p275, %r1262, 3;
selp.u64 %rd373, 1, 0, %p275;
shl.b64 %rd374, %rd373, %r1264;
add.s64 %rd494, %rd494, %rd374;
add.s32 %r1769, %r1769, %r2;
setp.lt.u32 %p276, %r1769, 256;
@%p276 bra $L__BB0_184;
$L__BB0_185:
mov.u32 %r1778, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd497;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd375, [retval0+0];
ld.param.b64 %rd376, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd496;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd377, [retval0+0];
ld.param.b64 %rd378, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd495;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd379, [retval0+0];
ld.param.b64 %rd380, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd494;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd381, [retval0+0];
ld.param.b64 %rd382, [retval0+8];
}
cvt.u32.u64 %r1266, %rd376;
and.b32 %r1267, %r1266, 65535;
shr.u64 %rd383, %rd376, 16;
cvt.u32.u64 %r1268, %rd383;
and.b32 %r1269, %r1268, 65535;
add.s32 %r1270, %r1269, %r1267;
shr.u64 %rd384, %rd376, 32;
cvt.u32.u64 %r1271, %rd384;
and.b32 %r1272, %r1271, 65535;
add.s32 %r1273, %r1272, %r1270;
shr.u64 %rd385, %rd376, 48;
cvt.u32.u64 %r1274, %rd385;
add.s32 %r1275, %r1273, %r1274;
cvt.u32.u64 %r1276, %rd378;
and.b32 %r1277, %r1276, 65535;
add.s32 %r1278, %r1277, %r1275;
shr.u64 %rd386, %rd378, 16;
cvt.u32.u64 %r1279, %rd386;
and.b32 %r1280, %r1279, 65535;
add.s32 %r1281, %r1280, %r1278;
shr.u64 %rd387, %rd378, 32;
cvt.u32.u64 %r1282, %rd387;
and.b32 %r1283, %r1282, 65535;
add.s32 %r1284, %r1283, %r1281;
shr.u64 %rd388, %rd378, 48;
cvt.u32.u64 %r1285, %rd388;
add.s32 %r1286, %r1284, %r1285;
cvt.u32.u64 %r1287, %rd380;
and.b32 %r1288, %r1287, 65535;
add.s32 %r1289, %r1288, %r1286;
shr.u64 %rd389, %rd380, 16;
cvt.u32.u64 %r1290, %rd389;
and.b32 %r1291, %r1290, 65535;
add.s32 %r1292, %r1291, %r1289;
shr.u64 %rd390, %rd380, 32;
cvt.u32.u64 %r1293, %rd390;
and.b32 %r1294, %r1293, 65535;
add.s32 %r1295, %r1294, %r1292;
shr.u64 %rd391, %rd380, 48;
cvt.u32.u64 %r1296, %rd391;
add.s32 %r1297, %r1295, %r1296;
cvt.u32.u64 %r1298, %rd382;
and.b32 %r1299, %r1298, 65535;
add.s32 %r1300, %r1299, %r1297;
shr.u64 %rd392, %rd382, 16;
cvt.u32.u64 %r1301, %rd392;
and.b32 %r1302, %r1301, 65535;
add.s32 %r1303, %r1302, %r1300;
shr.u64 %rd393, %rd382, 32;
cvt.u32.u64 %r1304, %rd393;
and.b32 %r1305, %r1304, 65535;
add.s32 %r1306, %r1305, %r1303;
shr.u64 %rd394, %rd382, 48;
cvt.u32.u64 %r1307, %rd394;
add.s32 %r1308, %r1306, %r1307;
shl.b32 %r1309, %r1266, 3;
and.b32 %r1310, %r1309, 524280;
mov.u32 %r1311, 2304;
sub.s32 %r1312, %r1311, %r1310;
shl.b32 %r1313, %r1268, 3;
and.b32 %r1314, %r1313, 524280;
sub.s32 %r1315, %r1311, %r1314;
setp.lt.u32 %p277, %r1315, %r1312;
add.s32 %r1316, %r246, 1;
selp.b32 %r1317, %r1316, %r246, %p277;
min.u32 %r1318, %r1315, %r1312;
shl.b32 %r1319, %r1271, 3;
and.b32 %r1320, %r1319, 524280;
sub.s32 %r1321, %r1311, %r1320;
setp.lt.u32 %p278, %r1321, %r1318;
add.s32 %r1322, %r246, 2;
selp.b32 %r1323, %r1322, %r1317, %p278;
min.u32 %r1324, %r1321, %r1318;
shl.b32 %r1325, %r1274, 3;
sub.s32 %r1326, %r1311, %r1325;
setp.lt.u32 %p279, %r1326, %r1324;
add.s32 %r1327, %r246, 3;
selp.b32 %r1328, %r1327, %r1323, %p279;
min.u32 %r1329, %r1326, %r1324;
shl.b32 %r1330, %r1276, 3;
and.b32 %r1331, %r1330, 524280;
sub.s32 %r1332, %r1311, %r1331;
setp.lt.u32 %p280, %r1332, %r1329;
add.s32 %r1333, %r246, 4;
selp.b32 %r1334, %r1333, %r1328, %p280;
min.u32 %r1335, %r1332, %r1329;
shl.b32 %r1336, %r1279, 3;
and.b32 %r1337, %r1336, 524280;
sub.s32 %r1338, %r1311, %r1337;
setp.lt.u32 %p281, %r1338, %r1335;
add.s32 %r1339, %r246, 5;
selp.b32 %r1340, %r1339, %r1334, %p281;
min.u32 %r1341, %r1338, %r1335;
shl.b32 %r1342, %r1282, 3;
and.b32 %r1343, %r1342, 524280;
sub.s32 %r1344, %r1311, %r1343;
setp.lt.u32 %p282, %r1344, %r1341;
add.s32 %r1345, %r246, 6;
selp.b32 %r1346, %r1345, %r1340, %p282;
min.u32 %r1347, %r1344, %r1341;
shl.b32 %r1348, %r1285, 3;
sub.s32 %r1349, %r1311, %r1348;
setp.lt.u32 %p283, %r1349, %r1347;
add.s32 %r1350, %r246, 7;
selp.b32 %r1351, %r1350, %r1346, %p283;
min.u32 %r1352, %r1349, %r1347;
shl.b32 %r1353, %r1287, 3;
and.b32 %r1354, %r1353, 524280;
sub.s32 %r1355, %r1311, %r1354;
setp.lt.u32 %p284, %r1355, %r1352;
add.s32 %r1356, %r246, 8;
selp.b32 %r1357, %r1356, %r1351, %p284;
min.u32 %r1358, %r1355, %r1352;
shl.b32 %r1359, %r1290, 3;
and.b32 %r1360, %r1359, 524280;
sub.s32 %r1361, %r1311, %r1360;
setp.lt.u32 %p285, %r1361, %r1358;
add.s32 %r1362, %r246, 9;
selp.b32 %r1363, %r1362, %r1357, %p285;
min.u32 %r1364, %r1361, %r1358;
shl.b32 %r1365, %r1293, 3;
and.b32 %r1366, %r1365, 524280;
sub.s32 %r1367, %r1311, %r1366;
setp.lt.u32 %p286, %r1367, %r1364;
add.s32 %r1368, %r246, 10;
selp.b32 %r1369, %r1368, %r1363, %p286;
min.u32 %r1370, %r1367, %r1364;
shl.b32 %r1371, %r1296, 3;
sub.s32 %r1372, %r1311, %r1371;
setp.lt.u32 %p287, %r1372, %r1370;
add.s32 %r1373, %r246, 11;
selp.b32 %r1374, %r1373, %r1369, %p287;
min.u32 %r1375, %r1372, %r1370;
shl.b32 %r1376, %r1298, 3;
and.b32 %r1377, %r1376, 524280;
sub.s32 %r1378, %r1311, %r1377;
setp.lt.u32 %p288, %r1378, %r1375;
add.s32 %r1379, %r246, 12;
selp.b32 %r1380, %r1379, %r1374, %p288;
min.u32 %r1381, %r1378, %r1375;
shl.b32 %r1382, %r1301, 3;
and.b32 %r1383, %r1382, 524280;
sub.s32 %r1384, %r1311, %r1383;
setp.lt.u32 %p289, %r1384, %r1381;
add.s32 %r1385, %r246, 13;
selp.b32 %r1386, %r1385, %r1380, %p289;
min.u32 %r1387, %r1384, %r1381;
shl.b32 %r1388, %r1304, 3;
and.b32 %r1389, %r1388, 524280;
sub.s32 %r1390, %r1311, %r1389;
setp.lt.u32 %p290, %r1390, %r1387;
add.s32 %r1391, %r246, 14;
selp.b32 %r1392, %r1391, %r1386, %p290;
min.u32 %r1393, %r1390, %r1387;
shl.b32 %r1394, %r1307, 3;
sub.s32 %r1395, %r1311, %r1394;
setp.lt.u32 %p291, %r1395, %r1393;
add.s32 %r1396, %r246, 15;
selp.b32 %r1397, %r1396, %r1392, %p291;
min.u32 %r1398, %r1395, %r1393;
shl.b32 %r1399, %r1273, 3;
mov.u32 %r1400, 2560;
sub.s32 %r1401, %r1400, %r1399;
setp.lt.u32 %p292, %r1401, %r1398;
selp.b32 %r1402, %r246, %r1397, %p292;
min.u32 %r1403, %r1401, %r1398;
sub.s32 %r1404, %r1267, %r1275;
shl.b32 %r1405, %r1404, 3;
add.s32 %r1406, %r1405, 2560;
setp.lt.u32 %p293, %r1406, %r1403;
or.pred %p294, %p293, %p292;
selp.b32 %r1407, 2, 1, %p294;
selp.b32 %r1408, %r1316, %r1402, %p293;
min.u32 %r1409, %r1406, %r1403;
sub.s32 %r1410, %r1270, %r1278;
shl.b32 %r1411, %r1410, 3;
add.s32 %r1412, %r1411, 2560;
setp.lt.u32 %p295, %r1412, %r1409;
selp.b32 %r1413, %r1322, %r1408, %p295;
min.u32 %r1414, %r1412, %r1409;
sub.s32 %r1415, %r1273, %r1281;
shl.b32 %r1416, %r1415, 3;
add.s32 %r1417, %r1416, 2560;
setp.lt.u32 %p296, %r1417, %r1414;
or.pred %p297, %p296, %p295;
selp.b32 %r1418, 2, %r1407, %p297;
selp.b32 %r1419, %r1327, %r1413, %p296;
min.u32 %r1420, %r1417, %r1414;
sub.s32 %r1421, %r1275, %r1284;
shl.b32 %r1422, %r1421, 3;
add.s32 %r1423, %r1422, 2560;
setp.lt.u32 %p298, %r1423, %r1420;
selp.b32 %r1424, %r1333, %r1419, %p298;
min.u32 %r1425, %r1423, %r1420;
sub.s32 %r1426, %r1278, %r1286;
shl.b32 %r1427, %r1426, 3;
add.s32 %r1428, %r1427, 2560;
setp.lt.u32 %p299, %r1428, %r1425;
or.pred %p300, %p299, %p298;
selp.b32 %r1429, 2, %r1418, %p300;
selp.b32 %r1430, %r1339, %r1424, %p299;
min.u32 %r1431, %r1428, %r1425;
sub.s32 %r1432, %r1281, %r1289;
shl.b32 %r1433, %r1432, 3;
add.s32 %r1434, %r1433, 2560;
setp.lt.u32 %p301, %r1434, %r1431;
selp.b32 %r1435, %r1345, %r1430, %p301;
min.u32 %r1436, %r1434, %r1431;
sub.s32 %r1437, %r1284, %r1292;
shl.b32 %r1438, %r1437, 3;
add.s32 %r1439, %r1438, 2560;
setp.lt.u32 %p302, %r1439, %r1436;
or.pred %p303, %p302, %p301;
selp.b32 %r1440, 2, %r1429, %p303;
selp.b32 %r1441, %r1350, %r1435, %p302;
min.u32 %r1442, %r1439, %r1436;
sub.s32 %r1443, %r1286, %r1295;
shl.b32 %r1444, %r1443, 3;
add.s32 %r1445, %r1444, 2560;
setp.lt.u32 %p304, %r1445, %r1442;
selp.b32 %r1446, %r1356, %r1441, %p304;
min.u32 %r1447, %r1445, %r1442;
sub.s32 %r1448, %r1289, %r1297;
shl.b32 %r1449, %r1448, 3;
add.s32 %r1450, %r1449, 2560;
setp.lt.u32 %p305, %r1450, %r1447;
or.pred %p306, %p305, %p304;
selp.b32 %r1451, 2, %r1440, %p306;
selp.b32 %r1452, %r1362, %r1446, %p305;
min.u32 %r1453, %r1450, %r1447;
sub.s32 %r1454, %r1292, %r1300;
shl.b32 %r1455, %r1454, 3;
add.s32 %r1456, %r1455, 2560;
setp.lt.u32 %p307, %r1456, %r1453;
selp.b32 %r1457, %r1368, %r1452, %p307;
min.u32 %r1458, %r1456, %r1453;
sub.s32 %r1459, %r1295, %r1303;
shl.b32 %r1460, %r1459, 3;
add.s32 %r1461, %r1460, 2560;
setp.lt.u32 %p308, %r1461, %r1458;
or.pred %p309, %p308, %p307;
selp.b32 %r1462, 2, %r1451, %p309;
selp.b32 %r1463, %r1373, %r1457, %p308;
min.u32 %r1464, %r1461, %r1458;
sub.s32 %r1465, %r1297, %r1306;
shl.b32 %r1466, %r1465, 3;
add.s32 %r1467, %r1466, 2560;
setp.lt.u32 %p310, %r1467, %r1464;
selp.b32 %r1468, %r1379, %r1463, %p310;
min.u32 %r1469, %r1467, %r1464;
sub.s32 %r1470, %r1300, %r1308;
shl.b32 %r1471, %r1470, 3;
add.s32 %r1472, %r1471, 2560;
setp.lt.u32 %p311, %r1472, %r1469;
or.pred %p312, %p311, %p310;
selp.b32 %r1473, 2, %r1462, %p312;
selp.b32 %r1474, %r1385, %r1468, %p311;
min.u32 %r1475, %r1472, %r1469;
shl.b32 %r1476, %r1284, 3;
mov.u32 %r1477, 2816;
sub.s32 %r1478, %r1477, %r1476;
setp.lt.u32 %p313, %r1478, %r1475;
selp.b32 %r1479, %r246, %r1474, %p313;
min.u32 %r1480, %r1478, %r1475;
sub.s32 %r1481, %r1267, %r1286;
shl.b32 %r1482, %r1481, 3;
add.s32 %r1483, %r1482, 2816;
setp.lt.u32 %p314, %r1483, %r1480;
or.pred %p315, %p314, %p313;
selp.b32 %r1484, 3, %r1473, %p315;
selp.b32 %r1485, %r1316, %r1479, %p314;
min.u32 %r1486, %r1483, %r1480;
sub.s32 %r1487, %r1270, %r1289;
shl.b32 %r1488, %r1487, 3;
add.s32 %r1489, %r1488, 2816;
setp.lt.u32 %p316, %r1489, %r1486;
selp.b32 %r1490, %r1322, %r1485, %p316;
min.u32 %r1491, %r1489, %r1486;
sub.s32 %r1492, %r1273, %r1292;
shl.b32 %r1493, %r1492, 3;
add.s32 %r1494, %r1493, 2816;
setp.lt.u32 %p317, %r1494, %r1491;
or.pred %p318, %p317, %p316;
selp.b32 %r1495, 3, %r1484, %p318;
selp.b32 %r1496, %r1327, %r1490, %p317;
min.u32 %r1497, %r1494, %r1491;
sub.s32 %r1498, %r1275, %r1295;
shl.b32 %r1499, %r1498, 3;
add.s32 %r1500, %r1499, 2816;
setp.lt.u32 %p319, %r1500, %r1497;
selp.b32 %r1501, %r1333, %r1496, %p319;
min.u32 %r1502, %r1500, %r1497;
sub.s32 %r1503, %r1278, %r1297;
shl.b32 %r1504, %r1503, 3;
add.s32 %r1505, %r1504, 2816;
setp.lt.u32 %p320, %r1505, %r1502;
or.pred %p321, %p320, %p319;
selp.b32 %r1506, 3, %r1495, %p321;
selp.b32 %r1507, %r1339, %r1501, %p320;
min.u32 %r1508, %r1505, %r1502;
sub.s32 %r1509, %r1281, %r1300;
shl.b32 %r1510, %r1509, 3;
add.s32 %r1511, %r1510, 2816;
setp.lt.u32 %p322, %r1511, %r1508;
selp.b32 %r1512, %r1345, %r1507, %p322;
min.u32 %r1513, %r1511, %r1508;
sub.s32 %r1514, %r1284, %r1303;
shl.b32 %r1515, %r1514, 3;
add.s32 %r1516, %r1515, 2816;
setp.lt.u32 %p323, %r1516, %r1513;
or.pred %p324, %p323, %p322;
selp.b32 %r1517, 3, %r1506, %p324;
selp.b32 %r1518, %r1350, %r1512, %p323;
min.u32 %r1519, %r1516, %r1513;
sub.s32 %r1520, %r1286, %r1306;
shl.b32 %r1521, %r1520, 3;
add.s32 %r1522, %r1521, 2816;
setp.lt.u32 %p325, %r1522, %r1519;
selp.b32 %r1523, %r1356, %r1518, %p325;
min.u32 %r1524, %r1522, %r1519;
sub.s32 %r1525, %r1289, %r1308;
shl.b32 %r1526, %r1525, 3;
add.s32 %r1527, %r1526, 2816;
setp.lt.u32 %p326, %r1527, %r1524;
or.pred %p327, %p326, %p325;
selp.b32 %r1528, 3, %r1517, %p327;
selp.b32 %r1529, %r1362, %r1523, %p326;
min.u32 %r1530, %r1527, %r1524;
shl.b32 %r1531, %r1306, 3;
mov.u32 %r1532, 3072;
sub.s32 %r1533, %r1532, %r1531;
setp.lt.u32 %p328, %r1533, %r1530;
selp.b32 %r1534, %r246, %r1529, %p328;
min.u32 %r1535, %r1533, %r1530;
sub.s32 %r1536, %r1267, %r1308;
shl.b32 %r1537, %r1536, 3;
add.s32 %r1538, %r1537, 3072;
setp.lt.u32 %p329, %r1538, %r1535;
or.pred %p330, %p329, %p328;
selp.b32 %r250, 4, %r1528, %p330;
selp.b32 %r249, %r1316, %r1534, %p329;
setp.ge.u32 %p331, %r4, %r7;
@%p331 bra $L__BB0_195;
mov.u32 %r1541, -1;
shl.b32 %r1542, %r1541, %r250;
not.b32 %r251, %r1542;
mov.u32 %r1770, 0;
mov.u32 %r1771, %r4;
mov.u32 %r1778, %r1770;
$L__BB0_187:
setp.gt.u32 %p332, %r1771, 2047;
@%p332 bra $L__BB0_194;
sub.s32 %r255, %r6, %r1770;
shr.u32 %r1544, %r255, 7;
add.s32 %r1545, %r1544, 1;
and.b32 %r256, %r1545, 3;
setp.eq.s32 %p333, %r256, 0;
mov.u32 %r1773, %r1771;
@%p333 bra $L__BB0_192;
shl.b32 %r1546, %r1771, 2;
add.s32 %r257, %r342, %r1546;
ld.shared.u32 %r1548, [%r257];
shr.u32 %r1549, %r1548, 23;
and.b32 %r1550, %r1549, 255;
sub.s32 %r1551, %r1550, %r249;
setp.ge.u32 %p334, %r1551, %r251;
selp.u32 %r1552, 1, 0, %p334;
add.s32 %r1778, %r1778, %r1552;
add.s32 %r1773, %r1771, 128;
setp.eq.s32 %p335, %r256, 1;
@%p335 bra $L__BB0_192;
ld.shared.u32 %r1553, [%r257+512];
shr.u32 %r1554, %r1553, 23;
and.b32 %r1555, %r1554, 255;
sub.s32 %r1556, %r1555, %r249;
setp.ge.u32 %p336, %r1556, %r251;
selp.u32 %r1557, 1, 0, %p336;
add.s32 %r1778, %r1778, %r1557;
add.s32 %r1773, %r1771, 256;
setp.eq.s32 %p337, %r256, 2;
@%p337 bra $L__BB0_192;
ld.shared.u32 %r1558, [%r257+1024];
shr.u32 %r1559, %r1558, 23;
and.b32 %r1560, %r1559, 255;
sub.s32 %r1561, %r1560, %r249;
setp.ge.u32 %p338, %r1561, %r251;
selp.u32 %r1562, 1, 0, %p338;
add.s32 %r1778, %r1778, %r1562;
add.s32 %r1773, %r1771, 384;
$L__BB0_192:
setp.lt.u32 %p339, %r255, 384;
@%p339 bra $L__BB0_194;
$L__BB0_193:
shl.b32 %r1563, %r1773, 2;
add.s32 %r1565, %r342, %r1563;
ld.shared.u32 %r1566, [%r1565];
shr.u32 %r1567, %r1566, 23;
and.b32 %r1568, %r1567, 255;
sub.s32 %r1569, %r1568, %r249;
setp.ge.u32 %p340, %r1569, %r251;
selp.u32 %r1570, 1, 0, %p340;
add.s32 %r1571, %r1778, %r1570;
ld.shared.u32 %r1572, [%r1565+512];
shr.u32 %r1573, %r1572, 23;
and.b32 %r1574, %r1573, 255;
sub.s32 %r1575, %r1574, %r249;
setp.ge.u32 %p341, %r1575, %r251;
selp.u32 %r1576, 1, 0, %p341;
add.s32 %r1577, %r1571, %r1576;
ld.shared.u32 %r1578, [%r1565+1024];
shr.u32 %r1579, %r1578, 23;
and.b32 %r1580, %r1579, 255;
sub.s32 %r1581, %r1580, %r249;
setp.ge.u32 %p342, %r1581, %r251;
selp.u32 %r1582, 1, 0, %p342;
add.s32 %r1583, %r1577, %r1582;
ld.shared.u32 %r1584, [%r1565+1536];
shr.u32 %r1585, %r1584, 23;
and.b32 %r1586, %r1585, 255;
sub.s32 %r1587, %r1586, %r249;
setp.ge.u32 %p343, %r1587, %r251;
selp.u32 %r1588, 1, 0, %p343;
add.s32 %r1778, %r1583, %r1588;
add.s32 %r1773, %r1773, 512;
setp.lt.u32 %p344, %r1773, 2048;
@%p344 bra $L__BB0_193;
$L__BB0_194:
add.s32 %r1771, %r1771, 1;
setp.lt.u32 %p345, %r1771, %r7;
add.s32 %r1770, %r1770, 1;
@%p345 bra $L__BB0_187;
$L__BB0_195:
shl.b32 %r275, %r250, 5;
add.s32 %r1589, %r275, 769;
cvt.u64.u32 %rd395, %r1589;
cvt.u64.u32 %rd124, %r1778;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd124;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd396, [retval0+0];
ld.param.b64 %rd397, [retval0+8];
}
add.s64 %rd398, %rd397, 7;
shr.u64 %rd399, %rd398, 3;
add.s64 %rd500, %rd399, %rd395;
setp.gt.u64 %p346, %rd500, %rd12;
@%p346 bra $L__BB0_228;
setp.ne.s32 %p347, %r1, 0;
@%p347 bra $L__BB0_198;
shl.b32 %r1590, %r249, 8;
or.b32 %r1591, %r1590, %r250;
cvt.u64.u32 %rd400, %r1591;
st.shared.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], %rd400;
$L__BB0_198:
add.s32 %r276, %r275, 768;
add.s32 %r277, %r250, 24;
setp.ge.u32 %p348, %r1, %r276;
@%p348 bra $L__BB0_203;
mov.u32 %r1592, -1;
shl.b32 %r1593, %r1592, %r250;
not.b32 %r278, %r1593;
mov.u32 %r1780, %r1;
$L__BB0_200:
shl.b32 %r1594, %r1780, 6;
div.u32 %r1782, %r1594, %r277;
shl.b32 %r1595, %r1782, 2;
add.s32 %r1597, %r342, %r1595;
ld.shared.u32 %r1598, [%r1597];
shr.u32 %r1599, %r1598, 23;
and.b32 %r1600, %r1599, 255;
sub.s32 %r1601, %r1600, %r249;
min.u32 %r1602, %r1601, %r278;
shr.u32 %r1603, %r1598, 31;
cvt.u64.u32 %rd401, %r1603;
mul.wide.u32 %rd402, %r1602, 2;
or.b64 %rd403, %rd402, %rd401;
shl.b64 %rd404, %rd403, 23;
and.b32 %r1604, %r1598, 8388607;
cvt.u64.u32 %rd405, %r1604;
or.b64 %rd406, %rd404, %rd405;
mul.lo.s32 %r1605, %r1782, %r277;
sub.s32 %r1606, %r1594, %r1605;
shr.u64 %rd499, %rd406, %r1606;
add.s32 %r1607, %r1605, %r277;
sub.s32 %r1781, %r1607, %r1594;
setp.gt.u32 %p349, %r1781, 63;
@%p349 bra $L__BB0_202;
$L__BB0_201:
add.s32 %r284, %r1782, 1;
shl.b32 %r1608, %r1782, 2;
add.s32 %r1610, %r342, %r1608;
ld.shared.u32 %r1611, [%r1610+4];
shr.u32 %r1612, %r1611, 23;
and.b32 %r1613, %r1612, 255;
sub.s32 %r1614, %r1613, %r249;
min.u32 %r1615, %r1614, %r278;
shr.u32 %r1616, %r1611, 31;
cvt.u64.u32 %rd407, %r1616;
mul.wide.u32 %rd408, %r1615, 2;
or.b64 %rd409, %rd408, %rd407;
shl.b64 %rd410, %rd409, 23;
and.b32 %r1617, %r1611, 8388607;
cvt.u64.u32 %rd411, %r1617;
or.b64 %rd412, %rd410, %rd411;
shl.b64 %rd413, %rd412, %r1781;
or.b64 %rd499, %rd413, %rd499;
add.s32 %r1781, %r1781, %r277;
setp.lt.u32 %p350, %r1781, 64;
mov.u32 %r1782, %r284;
@%p350 bra $L__BB0_201;
$L__BB0_202:
shl.b32 %r1618, %r1780, 3;
add.s32 %r1620, %r342, %r1618;
st.shared.u64 [%r1620+8200], %rd499;
add.s32 %r1780, %r1780, %r2;
setp.lt.u32 %p351, %r1780, %r276;
@%p351 bra $L__BB0_200;
$L__BB0_203:
setp.ge.u32 %p380, %r4, %r7;
shl.b32 %r1621, %r275, 3;
add.s32 %r1623, %r342, %r1621;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd124;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd414, [retval0+0];
ld.param.b64 %rd415, [retval0+8];
}
cvt.u32.u64 %r1624, %rd414;
add.s32 %r1625, %r1623, %r1624;
add.s32 %r1795, %r1625, 14344;
@%p380 bra $L__BB0_228;
mov.u32 %r1627, -1;
shl.b32 %r1628, %r1627, %r250;
not.b32 %r288, %r1628;
mov.u32 %r1783, 0;
mov.u32 %r1784, %r4;
$L__BB0_205:
setp.gt.u32 %p353, %r1784, 2047;
@%p353 bra $L__BB0_227;
sub.s32 %r292, %r6, %r1783;
shr.u32 %r1630, %r292, 7;
add.s32 %r1631, %r1630, 1;
and.b32 %r293, %r1631, 3;
setp.eq.s32 %p354, %r293, 0;
mov.u32 %r1789, %r1784;
@%p354 bra $L__BB0_216;
shl.b32 %r1632, %r1784, 2;
add.s32 %r294, %r342, %r1632;
ld.shared.u32 %r1634, [%r294];
shr.u32 %r295, %r1634, 23;
and.b32 %r1635, %r295, 255;
sub.s32 %r1636, %r1635, %r249;
setp.lt.u32 %p355, %r1636, %r288;
@%p355 bra $L__BB0_209;
add.s32 %r296, %r1795, 1;
st.shared.u8 [%r1795], %r295;
mov.u32 %r1795, %r296;
$L__BB0_209:
add.s32 %r1789, %r1784, 128;
setp.eq.s32 %p356, %r293, 1;
@%p356 bra $L__BB0_216;
ld.shared.u32 %r1637, [%r294+512];
shr.u32 %r299, %r1637, 23;
and.b32 %r1638, %r299, 255;
sub.s32 %r1639, %r1638, %r249;
setp.lt.u32 %p357, %r1639, %r288;
@%p357 bra $L__BB0_212;
add.s32 %r300, %r1795, 1;
st.shared.u8 [%r1795], %r299;
mov.u32 %r1795, %r300;
$L__BB0_212:
add.s32 %r1789, %r1784, 256;
setp.eq.s32 %p358, %r293, 2;
@%p358 bra $L__BB0_216;
ld.shared.u32 %r1640, [%r294+1024];
shr.u32 %r303, %r1640, 23;
and.b32 %r1641, %r303, 255;
sub.s32 %r1642, %r1641, %r249;
setp.lt.u32 %p359, %r1642, %r288;
@%p359 bra $L__BB0_215;
add.s32 %r304, %r1795, 1;
st.shared.u8 [%r1795], %r303;
mov.u32 %r1795, %r304;
$L__BB0_215:
add.s32 %r1789, %r1784, 384;
$L__BB0_216:
setp.lt.u32 %p360, %r292, 384;
@%p360 bra $L__BB0_227;
shl.b32 %r1643, %r1789, 2;
add.s32 %r1794, %r342, %r1643;
$L__BB0_218:
ld.shared.u32 %r1645, [%r1794];
shr.u32 %r314, %r1645, 23;
and.b32 %r1646, %r314, 255;
sub.s32 %r1647, %r1646, %r249;
setp.lt.u32 %p361, %r1647, %r288;
@%p361 bra $L__BB0_220;
add.s32 %r315, %r1795, 1;
st.shared.u8 [%r1795], %r314;
mov.u32 %r1795, %r315;
$L__BB0_220:
ld.shared.u32 %r1648, [%r1794+512];
shr.u32 %r317, %r1648, 23;
and.b32 %r1649, %r317, 255;
sub.s32 %r1650, %r1649, %r249;
setp.lt.u32 %p362, %r1650, %r288;
@%p362 bra $L__BB0_222;
add.s32 %r318, %r1795, 1;
st.shared.u8 [%r1795], %r317;
mov.u32 %r1795, %r318;
$L__BB0_222:
ld.shared.u32 %r1651, [%r1794+1024];
shr.u32 %r320, %r1651, 23;
and.b32 %r1652, %r320, 255;
sub.s32 %r1653, %r1652, %r249;
setp.lt.u32 %p363, %r1653, %r288;
@%p363 bra $L__BB0_224;
add.s32 %r321, %r1795, 1;
st.shared.u8 [%r1795], %r320;
mov.u32 %r1795, %r321;
$L__BB0_224:
ld.shared.u32 %r1654, [%r1794+1536];
shr.u32 %r323, %r1654, 23;
and.b32 %r1655, %r323, 255;
sub.s32 %r1656, %r1655, %r249;
setp.lt.u32 %p364, %r1656, %r288;
@%p364 bra $L__BB0_226;
add.s32 %r324, %r1795, 1;
st.shared.u8 [%r1795], %r323;
mov.u32 %r1795, %r324;
$L__BB0_226:
add.s32 %r1794, %r1794, 2048;
add.s32 %r1789, %r1789, 512;
setp.lt.u32 %p365, %r1789, 2048;
@%p365 bra $L__BB0_218;
$L__BB0_227:
add.s32 %r1784, %r1784, 1;
setp.lt.u32 %p366, %r1784, %r7;
add.s32 %r1783, %r1783, 1;
@%p366 bra $L__BB0_205;
$L__BB0_228:
setp.eq.s64 %p378, %rd144, 0;
add.s64 %rd131, %rd107, %rd500;
@%p378 bra $L__BB0_238;
setp.gt.u32 %p368, %r1, 1023;
mov.u16 %rs140, 0;
@%p368 bra $L__BB0_233;
mov.u32 %r1800, %r1;
$L__BB0_231:
shl.b32 %r1657, %r1800, 3;
and.b32 %r1658, %r1657, 8;
add.s32 %r1660, %r342, %r1658;
ld.shared.u64 %rd132, [%r1660];
add.s32 %r1661, %r342, %r1657;
ld.shared.u64 %rd133, [%r1661];
add.s32 %r1800, %r1800, %r2;
setp.lt.u32 %p369, %r1800, 1024;
setp.eq.s64 %p370, %rd133, %rd132;
and.pred %p371, %p369, %p370;
@%p371 bra $L__BB0_231;
setp.ne.s64 %p372, %rd133, %rd132;
selp.u16 %rs140, 1, 0, %p372;
$L__BB0_233:
cvt.u64.u16 %rd416, %rs140;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd416;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd134, [retval0+0];
ld.param.b64 %rd135, [retval0+8];
}
setp.ne.s32 %p373, %r1, 0;
@%p373 bra $L__BB0_237;
setp.eq.s64 %p374, %rd135, 0;
mov.u32 %r1801, 16;
@%p374 bra $L__BB0_236;
add.s32 %r1663, %r8, 15;
max.u64 %rd417, %rd131, 4;
shr.u32 %r1664, %r1663, 3;
and.b32 %r1665, %r1664, 4094;
cvt.u64.u32 %rd418, %r1665;
setp.lt.u64 %p375, %rd417, %rd418;
shl.b64 %rd419, %rd417, 3;
add.s64 %rd420, %rd419, 8;
and.b64 %rd421, %rd420, 4294967280;
and.b32 %r1666, %r1663, 32752;
cvt.u64.u32 %rd422, %r1666;
selp.b64 %rd423, %rd421, %rd422, %p375;
cvt.u32.u64 %r1801, %rd423;
$L__BB0_236:
st.shared.u32 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+16400], %r1801;
$L__BB0_237:
mov.u32 %r1670, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r1670;
cvta.shared.u64 %rd437, %tmp; }
bar.sync 0;
shl.b64 %rd424, %rd445, 2;
add.s64 %rd425, %rd144, %rd424;
add.s64 %rd427, %rd437, 16400;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd427;
.param .b64 param1;
st.param.b64 [param1+0], %rd425;
.param .b32 param2;
st.param.b32 [param2+0], 4;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bra.uni $L__BB0_240;
$L__BB0_238:
mov.u32 %r1673, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r1673;
cvta.shared.u64 %rd444, %tmp; }
bar.sync 0;
ld.shared.u64 %rd428, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+16384];
sub.s64 %rd429, %rd428, %rd143;
add.s64 %rd430, %rd141, %rd429;
add.s64 %rd432, %rd444, 8192;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd432;
.param .b64 param1;
st.param.b64 [param1+0], %rd430;
.param .b32 param2;
st.param.b32 [param2+0], %r14;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
$L__BB0_240:
bar.sync 0;
add.s64 %rd445, %rd445, %rd7;
setp.lt.u64 %p376, %rd445, %rd3;
@%p376 bra $L__BB0_2;
$L__BB0_241:
ret;
}
.visible .entry ferry_decode_blocks(
.param .align 8 .b8 ferry_decode_blocks_param_0[72]
)
.maxntid 128, 1, 1
{
.reg .pred %p<177>;
.reg .b16 %rs<9>;
.reg .b32 %r<1502>;
.reg .b64 %rd<533>;
.shared .align 16 .b8 _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own[16416];
mov.u64 %rd192, 1;
ld.param.u32 %r463, [ferry_decode_blocks_param_0+64];
ld.param.u64 %rd185, [ferry_decode_blocks_param_0+8];
ld.param.u64 %rd184, [ferry_decode_blocks_param_0];
mov.u32 %r464, %ctaid.x;
cvt.u64.u32 %rd483, %r464;
add.s64 %rd193, %rd185, -1;
shr.u64 %rd194, %rd193, 13;
shr.u64 %rd195, %rd184, 13;
sub.s64 %rd196, %rd192, %rd195;
add.s64 %rd197, %rd196, %rd194;
setp.le.u64 %p1, %rd197, %rd483;
@%p1 bra $L__BB1_267;
mov.u32 %r465, %ntid.x;
mov.u32 %r466, 128;
div.u32 %r467, %r466, %r465;
mov.u32 %r468, %tid.x;
mul.lo.s32 %r2, %r468, %r467;
add.s32 %r3, %r2, %r467;
$L__BB1_2:
.pragma "nounroll";
ld.param.u64 %rd477, [ferry_decode_blocks_param_0+32];
ld.param.u64 %rd476, [ferry_decode_blocks_param_0+48];
ld.param.u64 %rd475, [ferry_decode_blocks_param_0+40];
ld.param.u64 %rd474, [ferry_decode_blocks_param_0+16];
shl.b64 %rd198, %rd483, 13;
add.s64 %rd199, %rd198, %rd184;
and.b64 %rd10, %rd199, -8192;
sub.s64 %rd200, %rd474, %rd10;
min.u64 %rd201, %rd200, 8192;
cvt.u32.u64 %r4, %rd201;
shl.b64 %rd202, %rd483, 3;
add.s64 %rd203, %rd475, %rd202;
mov.u32 %r469, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r469;
cvta.shared.u64 %rd204, %tmp; }
add.s64 %rd205, %rd204, 16384;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd203;
.param .b64 param1;
st.param.b64 [param1+0], %rd205;
.param .b32 param2;
st.param.b32 [param2+0], 16;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bar.sync 0;
ld.shared.v2.u64 {%rd206, %rd207}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+16384];
sub.s64 %rd210, %rd207, %rd206;
cvt.u32.u64 %r5, %rd210;
sub.s64 %rd211, %rd206, %rd476;
add.s64 %rd212, %rd477, %rd211;
setp.gt.u32 %p2, %r4, %r5;
add.s64 %rd213, %rd204, 8192;
selp.b64 %rd214, %rd213, %rd204, %p2;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd212;
.param .b64 param1;
st.param.b64 [param1+0], %rd214;
.param .b32 param2;
st.param.b32 [param2+0], %r5;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bar.sync 0;
setp.eq.s32 %p3, %r5, 16;
and.pred %p4, %p2, %p3;
@%p4 bra $L__BB1_263;
bra.uni $L__BB1_3;
$L__BB1_263:
setp.gt.u32 %p173, %r468, 1023;
@%p173 bra $L__BB1_266;
mov.u32 %r1501, %r468;
$L__BB1_265:
shl.b32 %r1112, %r1501, 3;
and.b32 %r1113, %r1112, 8;
add.s32 %r1115, %r469, %r1113;
ld.shared.u64 %rd449, [%r1115+8192];
add.s32 %r1116, %r469, %r1112;
st.shared.u64 [%r1116], %rd449;
add.s32 %r1501, %r1501, %r465;
setp.lt.u32 %p174, %r1501, 1024;
@%p174 bra $L__BB1_265;
bra.uni $L__BB1_266;
$L__BB1_3:
setp.le.u32 %p5, %r4, %r5;
@%p5 bra $L__BB1_266;
setp.gt.s32 %p6, %r463, 2;
@%p6 bra $L__BB1_16;
bra.uni $L__BB1_5;
$L__BB1_16:
setp.gt.s32 %p7, %r463, 4;
@%p7 bra $L__BB1_19;
setp.eq.s32 %p10, %r463, 3;
@%p10 bra $L__BB1_23;
setp.eq.s32 %p11, %r463, 4;
@%p11 bra $L__BB1_31;
bra.uni $L__BB1_266;
$L__BB1_5:
setp.eq.s32 %p12, %r463, 0;
@%p12 bra $L__BB1_258;
setp.eq.s32 %p13, %r463, 1;
@%p13 bra $L__BB1_253;
setp.eq.s32 %p14, %r463, 2;
@%p14 bra $L__BB1_8;
bra.uni $L__BB1_266;
$L__BB1_8:
mov.u32 %r1391, %tid.x;
setp.gt.u32 %p15, %r1391, 2047;
@%p15 bra $L__BB1_13;
ld.shared.v2.u64 {%rd215, %rd216}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
cvt.u32.u64 %r6, %rd216;
mov.u64 %rd218, -1;
shl.b64 %rd219, %rd218, %r6;
xor.b64 %rd11, %rd219, 4294967295;
$L__BB1_10:
mul.lo.s32 %r471, %r1391, %r6;
and.b32 %r10, %r471, 63;
shr.u32 %r472, %r471, 3;
and.b32 %r473, %r472, 536870904;
add.s32 %r475, %r469, %r473;
ld.shared.u64 %rd220, [%r475+8208];
shr.u64 %rd484, %rd220, %r10;
add.s32 %r476, %r10, %r6;
setp.lt.u32 %p16, %r476, 65;
@%p16 bra $L__BB1_12;
mov.u32 %r477, 64;
sub.s32 %r478, %r477, %r10;
add.s32 %r1123, %r475, 8208;
ld.shared.u64 %rd221, [%r1123+8];
shl.b64 %rd222, %rd221, %r478;
or.b64 %rd484, %rd222, %rd484;
$L__BB1_12:
and.b64 %rd223, %rd484, %rd11;
add.s64 %rd224, %rd223, %rd215;
shl.b32 %r479, %r1391, 2;
add.s32 %r481, %r469, %r479;
st.shared.u32 [%r481], %rd224;
add.s32 %r1391, %r1391, %r465;
setp.lt.u32 %p17, %r1391, 2048;
@%p17 bra $L__BB1_10;
$L__BB1_13:
setp.gt.s32 %p18, %r463, 4;
@%p18 bra $L__BB1_21;
setp.eq.s32 %p21, %r463, 3;
@%p21 bra $L__BB1_23;
setp.eq.s32 %p22, %r463, 4;
@%p22 bra $L__BB1_31;
bra.uni $L__BB1_266;
$L__BB1_19:
setp.eq.s32 %p8, %r463, 5;
@%p8 bra $L__BB1_106;
setp.eq.s32 %p9, %r463, 6;
@%p9 bra $L__BB1_180;
bra.uni $L__BB1_266;
$L__BB1_23:
mov.u32 %r1392, %tid.x;
setp.gt.u32 %p23, %r1392, 1023;
@%p23 bra $L__BB1_28;
ld.shared.v2.u64 {%rd225, %rd226}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
cvt.u32.u64 %r13, %rd226;
mov.u64 %rd228, -1;
shl.b64 %rd229, %rd228, %r13;
not.b64 %rd16, %rd229;
$L__BB1_25:
mul.lo.s32 %r483, %r1392, %r13;
and.b32 %r17, %r483, 63;
shr.u32 %r484, %r483, 3;
and.b32 %r485, %r484, 536870904;
add.s32 %r487, %r469, %r485;
ld.shared.u64 %rd230, [%r487+8208];
shr.u64 %rd485, %rd230, %r17;
add.s32 %r488, %r17, %r13;
setp.lt.u32 %p24, %r488, 65;
@%p24 bra $L__BB1_27;
mov.u32 %r489, 64;
sub.s32 %r490, %r489, %r17;
add.s32 %r1124, %r487, 8208;
ld.shared.u64 %rd231, [%r1124+8];
shl.b64 %rd232, %rd231, %r490;
or.b64 %rd485, %rd232, %rd485;
$L__BB1_27:
and.b64 %rd233, %rd485, %rd16;
add.s64 %rd234, %rd233, %rd225;
shl.b32 %r491, %r1392, 3;
add.s32 %r493, %r469, %r491;
st.shared.u64 [%r493], %rd234;
add.s32 %r1392, %r1392, %r465;
setp.lt.u32 %p25, %r1392, 1024;
@%p25 bra $L__BB1_25;
$L__BB1_28:
setp.eq.s32 %p26, %r463, 6;
@%p26 bra $L__BB1_180;
setp.eq.s32 %p27, %r463, 5;
@%p27 bra $L__BB1_106;
setp.ne.s32 %p28, %r463, 4;
@%p28 bra $L__BB1_266;
$L__BB1_31:
mov.u32 %r495, %tid.x;
add.s32 %r496, %r495, 1;
setp.eq.s32 %p29, %r496, %r465;
ld.shared.u64 %rd21, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
shr.u64 %rd236, %rd21, 8;
cvt.u32.u64 %r20, %rd236;
mov.u64 %rd493, 0;
@%p29 bra $L__BB1_58;
setp.ge.u32 %p30, %r2, %r3;
mov.u32 %r1405, 0;
@%p30 bra $L__BB1_57;
cvt.u32.u64 %r500, %rd21;
and.b32 %r501, %r500, 255;
add.s32 %r502, %r501, 8;
mov.u64 %rd237, -1;
shl.b64 %rd238, %rd237, %r502;
xor.b64 %rd22, %rd238, -256;
mov.u32 %r503, -1;
shl.b32 %r504, %r503, %r501;
not.b32 %r505, %r504;
cvt.u64.u32 %rd23, %r505;
mov.u32 %r1393, 0;
mov.u32 %r1394, %r2;
mov.u32 %r1405, %r1393;
$L__BB1_34:
setp.gt.u32 %p31, %r1394, 4095;
@%p31 bra $L__BB1_56;
mov.u32 %r507, 4095;
sub.s32 %r508, %r507, %r2;
sub.s32 %r24, %r508, %r1393;
shr.u32 %r509, %r24, 7;
add.s32 %r510, %r509, 1;
and.b32 %r25, %r510, 3;
setp.eq.s32 %p32, %r25, 0;
mov.u32 %r1396, %r1394;
@%p32 bra $L__BB1_45;
cvt.u32.u64 %r1229, %rd21;
and.b32 %r1228, %r1229, 255;
add.s32 %r1227, %r1228, 8;
mul.lo.s32 %r26, %r1394, %r1227;
and.b32 %r27, %r26, 63;
shr.u32 %r514, %r26, 3;
and.b32 %r515, %r514, 536870904;
add.s32 %r517, %r469, %r515;
ld.shared.u64 %rd239, [%r517+8200];
shr.u64 %rd486, %rd239, %r27;
add.s32 %r518, %r27, %r1227;
setp.lt.u32 %p33, %r518, 65;
@%p33 bra $L__BB1_38;
mov.u32 %r519, 64;
sub.s32 %r520, %r519, %r27;
add.s32 %r1125, %r517, 8200;
ld.shared.u64 %rd240, [%r1125+8];
shl.b64 %rd241, %rd240, %r520;
or.b64 %rd486, %rd241, %rd486;
$L__BB1_38:
and.b64 %rd242, %rd486, %rd22;
shr.u64 %rd243, %rd242, 8;
setp.eq.s64 %p34, %rd243, %rd23;
selp.u32 %r521, 1, 0, %p34;
add.s32 %r1405, %r1405, %r521;
add.s32 %r1396, %r1394, 128;
setp.eq.s32 %p35, %r25, 1;
@%p35 bra $L__BB1_45;
cvt.u32.u64 %r1223, %rd21;
and.b32 %r1222, %r1223, 255;
add.s32 %r1221, %r1222, 8;
mul.lo.s32 %r1220, %r1394, %r1221;
shl.b32 %r31, %r1221, 7;
add.s32 %r32, %r1220, %r31;
and.b32 %r33, %r32, 63;
shr.u32 %r525, %r32, 3;
and.b32 %r526, %r525, 536870904;
add.s32 %r528, %r469, %r526;
ld.shared.u64 %rd244, [%r528+8200];
shr.u64 %rd487, %rd244, %r33;
add.s32 %r529, %r33, %r1221;
setp.lt.u32 %p36, %r529, 65;
@%p36 bra $L__BB1_41;
mov.u32 %r530, 64;
sub.s32 %r531, %r530, %r33;
add.s32 %r1126, %r528, 8200;
ld.shared.u64 %rd245, [%r1126+8];
shl.b64 %rd246, %rd245, %r531;
or.b64 %rd487, %rd246, %rd487;
$L__BB1_41:
and.b64 %rd247, %rd487, %rd22;
shr.u64 %rd248, %rd247, 8;
setp.eq.s64 %p37, %rd248, %rd23;
selp.u32 %r532, 1, 0, %p37;
add.s32 %r1405, %r1405, %r532;
add.s32 %r1396, %r1394, 256;
setp.eq.s32 %p38, %r25, 2;
@%p38 bra $L__BB1_45;
shl.b32 %r1236, %r1221, 7;
cvt.u32.u64 %r1235, %rd21;
and.b32 %r1234, %r1235, 255;
add.s32 %r1233, %r1234, 8;
shl.b32 %r1232, %r1233, 7;
mul.lo.s32 %r1231, %r1394, %r1233;
add.s32 %r1230, %r1231, %r1232;
cvt.u32.u64 %r1215, %rd21;
and.b32 %r1214, %r1215, 255;
add.s32 %r533, %r1230, %r1232;
and.b32 %r37, %r533, 63;
shr.u32 %r534, %r533, 3;
and.b32 %r535, %r534, 536870904;
add.s32 %r537, %r469, %r535;
ld.shared.u64 %rd249, [%r537+8200];
shr.u64 %rd488, %rd249, %r37;
add.s32 %r540, %r37, %r1214;
add.s32 %r541, %r540, 8;
setp.lt.u32 %p39, %r541, 65;
@%p39 bra $L__BB1_44;
mov.u32 %r542, 64;
sub.s32 %r543, %r542, %r37;
add.s32 %r1127, %r537, 8200;
ld.shared.u64 %rd250, [%r1127+8];
shl.b64 %rd251, %rd250, %r543;
or.b64 %rd488, %rd251, %rd488;
$L__BB1_44:
and.b64 %rd252, %rd488, %rd22;
shr.u64 %rd253, %rd252, 8;
setp.eq.s64 %p40, %rd253, %rd23;
selp.u32 %r544, 1, 0, %p40;
add.s32 %r1405, %r1405, %r544;
add.s32 %r1396, %r1394, 384;
$L__BB1_45:
setp.lt.u32 %p41, %r24, 384;
@%p41 bra $L__BB1_56;
cvt.u32.u64 %r1226, %rd21;
and.b32 %r1225, %r1226, 255;
add.s32 %r1224, %r1225, 8;
cvt.u32.u64 %r1218, %rd21;
cvt.u32.u64 %r1217, %rd21;
and.b32 %r1216, %r1217, 255;
add.s32 %r546, %r1217, 8;
mul.lo.s32 %r547, %r546, %r1396;
and.b32 %r44, %r547, 63;
add.s32 %r45, %r44, %r1224;
mul.lo.s32 %r1399, %r1224, %r1396;
shl.b32 %r550, %r1217, 7;
and.b32 %r551, %r550, 32640;
add.s32 %r552, %r551, %r1399;
add.s32 %r1402, %r552, 1024;
shl.b32 %r553, %r1217, 8;
and.b32 %r554, %r553, 65280;
add.s32 %r555, %r554, %r1399;
add.s32 %r1401, %r555, 2048;
mad.lo.s32 %r556, %r1216, 384, %r1399;
add.s32 %r1400, %r556, 3072;
$L__BB1_47:
shr.u32 %r557, %r1399, 3;
and.b32 %r558, %r557, 536870904;
add.s32 %r560, %r469, %r558;
ld.shared.u64 %rd254, [%r560+8200];
shr.u64 %rd489, %rd254, %r44;
setp.lt.u32 %p42, %r45, 65;
@%p42 bra $L__BB1_49;
mov.u32 %r561, 64;
sub.s32 %r562, %r561, %r44;
add.s32 %r1128, %r560, 8200;
ld.shared.u64 %rd255, [%r1128+8];
shl.b64 %rd256, %rd255, %r562;
or.b64 %rd489, %rd256, %rd489;
$L__BB1_49:
and.b64 %rd257, %rd489, %rd22;
shr.u64 %rd258, %rd257, 8;
setp.eq.s64 %p43, %rd258, %rd23;
selp.u32 %r563, 1, 0, %p43;
add.s32 %r57, %r1405, %r563;
shr.u32 %r564, %r1402, 3;
and.b32 %r565, %r564, 536870904;
add.s32 %r567, %r469, %r565;
ld.shared.u64 %rd259, [%r567+8200];
shr.u64 %rd490, %rd259, %r44;
@%p42 bra $L__BB1_51;
mov.u32 %r568, 64;
sub.s32 %r569, %r568, %r44;
add.s32 %r1129, %r567, 8200;
ld.shared.u64 %rd260, [%r1129+8];
shl.b64 %rd261, %rd260, %r569;
or.b64 %rd490, %rd261, %rd490;
$L__BB1_51:
and.b64 %rd262, %rd490, %rd22;
shr.u64 %rd263, %rd262, 8;
setp.eq.s64 %p45, %rd263, %rd23;
selp.u32 %r570, 1, 0, %p45;
add.s32 %r59, %r57, %r570;
shr.u32 %r571, %r1401, 3;
and.b32 %r572, %r571, 536870904;
add.s32 %r574, %r469, %r572;
ld.shared.u64 %rd264, [%r574+8200];
shr.u64 %rd491, %rd264, %r44;
@%p42 bra $L__BB1_53;
mov.u32 %r575, 64;
sub.s32 %r576, %r575, %r44;
add.s32 %r1130, %r574, 8200;
ld.shared.u64 %rd265, [%r1130+8];
shl.b64 %rd266, %rd265, %r576;
or.b64 %rd491, %rd266, %rd491;
$L__BB1_53:
and.b64 %rd267, %rd491, %rd22;
shr.u64 %rd268, %rd267, 8;
setp.eq.s64 %p47, %rd268, %rd23;
selp.u32 %r577, 1, 0, %p47;
add.s32 %r61, %r59, %r577;
shr.u32 %r578, %r1400, 3;
and.b32 %r579, %r578, 536870904;
add.s32 %r581, %r469, %r579;
ld.shared.u64 %rd269, [%r581+8200];
shr.u64 %rd492, %rd269, %r44;
@%p42 bra $L__BB1_55;
mov.u32 %r582, 64;
sub.s32 %r583, %r582, %r44;
add.s32 %r1131, %r581, 8200;
ld.shared.u64 %rd270, [%r1131+8];
shl.b64 %rd271, %rd270, %r583;
or.b64 %rd492, %rd271, %rd492;
$L__BB1_55:
cvt.u32.u64 %r1219, %rd21;
and.b64 %rd272, %rd492, %rd22;
shr.u64 %rd273, %rd272, 8;
setp.eq.s64 %p49, %rd273, %rd23;
selp.u32 %r584, 1, 0, %p49;
add.s32 %r1405, %r61, %r584;
shl.b32 %r586, %r1219, 9;
and.b32 %r587, %r586, 130560;
add.s32 %r588, %r587, 4096;
add.s32 %r1402, %r1402, %r588;
add.s32 %r1401, %r1401, %r588;
add.s32 %r1400, %r1400, %r588;
add.s32 %r1399, %r1399, %r588;
add.s32 %r1396, %r1396, 512;
setp.lt.u32 %p50, %r1396, 4096;
@%p50 bra $L__BB1_47;
$L__BB1_56:
add.s32 %r1394, %r1394, 1;
setp.lt.u32 %p51, %r1394, %r3;
add.s32 %r1393, %r1393, 1;
@%p51 bra $L__BB1_34;
$L__BB1_57:
cvt.u64.u32 %rd493, %r1405;
$L__BB1_58:
cvt.u32.u64 %r589, %rd21;
shl.b32 %r590, %r589, 9;
and.b32 %r591, %r590, 130560;
add.s32 %r593, %r469, %r591;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd493;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd274, [retval0+0];
ld.param.b64 %rd275, [retval0+8];
}
cvt.u32.u64 %r594, %rd274;
add.s32 %r595, %r593, %r594;
add.s32 %r1420, %r595, 12296;
setp.ge.u32 %p52, %r2, %r3;
@%p52 bra $L__BB1_104;
and.b32 %r598, %r589, 255;
add.s32 %r74, %r598, 8;
mov.u64 %rd276, -1;
shl.b64 %rd277, %rd276, %r74;
xor.b64 %rd47, %rd277, 4294967295;
mov.u32 %r599, -1;
shl.b32 %r600, %r599, %r598;
not.b32 %r75, %r600;
mov.u32 %r1407, 0;
mov.u32 %r1408, %r2;
$L__BB1_60:
setp.gt.u32 %p53, %r1408, 4095;
@%p53 bra $L__BB1_103;
mov.u32 %r602, 4095;
sub.s32 %r603, %r602, %r2;
sub.s32 %r80, %r603, %r1407;
shr.u32 %r604, %r80, 7;
add.s32 %r605, %r604, 1;
and.b32 %r81, %r605, 3;
setp.eq.s32 %p54, %r81, 0;
mov.u32 %r1416, %r1408;
@%p54 bra $L__BB1_80;
cvt.u32.u64 %r1245, %rd21;
and.b32 %r1244, %r1245, 255;
add.s32 %r1243, %r1244, 8;
mul.lo.s32 %r82, %r1408, %r1243;
and.b32 %r83, %r82, 63;
shr.u32 %r606, %r82, 3;
and.b32 %r607, %r606, 536870904;
add.s32 %r609, %r469, %r607;
ld.shared.u64 %rd278, [%r609+8200];
shr.u64 %rd494, %rd278, %r83;
add.s32 %r610, %r83, %r1243;
setp.lt.u32 %p55, %r610, 65;
@%p55 bra $L__BB1_64;
mov.u32 %r611, 64;
sub.s32 %r612, %r611, %r83;
add.s32 %r1132, %r609, 8200;
ld.shared.u64 %rd279, [%r1132+8];
shl.b64 %rd280, %rd279, %r612;
or.b64 %rd494, %rd280, %rd494;
$L__BB1_64:
cvt.u32.u64 %r613, %rd47;
cvt.u32.u64 %r614, %rd494;
and.b32 %r85, %r614, %r613;
shr.u32 %r86, %r85, 8;
setp.eq.s32 %p56, %r86, %r75;
@%p56 bra $L__BB1_66;
bra.uni $L__BB1_65;
$L__BB1_66:
add.s32 %r88, %r1420, 1;
ld.shared.u8 %r1411, [%r1420];
mov.u32 %r1420, %r88;
bra.uni $L__BB1_67;
$L__BB1_65:
add.s32 %r1411, %r86, %r20;
$L__BB1_67:
shl.b32 %r615, %r85, 1;
and.b32 %r616, %r615, -256;
or.b32 %r617, %r1411, %r616;
and.b32 %r618, %r85, 127;
bfi.b32 %r619, %r617, %r618, 7, 25;
shl.b32 %r620, %r1408, 1;
add.s32 %r92, %r469, %r620;
st.shared.u16 [%r92], %r619;
add.s32 %r1416, %r1408, 128;
setp.eq.s32 %p57, %r81, 1;
@%p57 bra $L__BB1_80;
cvt.u32.u64 %r1240, %rd21;
and.b32 %r1239, %r1240, 255;
add.s32 %r1238, %r1239, 8;
mul.lo.s32 %r1237, %r1408, %r1238;
shl.b32 %r94, %r1238, 7;
add.s32 %r95, %r1237, %r94;
and.b32 %r96, %r95, 63;
shr.u32 %r622, %r95, 3;
and.b32 %r623, %r622, 536870904;
add.s32 %r625, %r469, %r623;
ld.shared.u64 %rd281, [%r625+8200];
shr.u64 %rd495, %rd281, %r96;
add.s32 %r626, %r96, %r1238;
setp.lt.u32 %p58, %r626, 65;
@%p58 bra $L__BB1_70;
mov.u32 %r627, 64;
sub.s32 %r628, %r627, %r96;
add.s32 %r1133, %r625, 8200;
ld.shared.u64 %rd282, [%r1133+8];
shl.b64 %rd283, %rd282, %r628;
or.b64 %rd495, %rd283, %rd495;
$L__BB1_70:
cvt.u32.u64 %r630, %rd495;
and.b32 %r98, %r630, %r613;
shr.u32 %r99, %r98, 8;
setp.eq.s32 %p59, %r99, %r75;
@%p59 bra $L__BB1_72;
bra.uni $L__BB1_71;
$L__BB1_72:
add.s32 %r101, %r1420, 1;
ld.shared.u8 %r1413, [%r1420];
mov.u32 %r1420, %r101;
bra.uni $L__BB1_73;
$L__BB1_71:
add.s32 %r1413, %r99, %r20;
$L__BB1_73:
shl.b32 %r1247, %r1408, 1;
add.s32 %r1246, %r469, %r1247;
shl.b32 %r631, %r98, 1;
and.b32 %r632, %r631, -256;
or.b32 %r633, %r1413, %r632;
and.b32 %r634, %r98, 127;
bfi.b32 %r635, %r633, %r634, 7, 25;
st.shared.u16 [%r1246+256], %r635;
add.s32 %r1416, %r1408, 256;
setp.eq.s32 %p60, %r81, 2;
@%p60 bra $L__BB1_80;
cvt.u32.u64 %r1266, %rd21;
and.b32 %r1265, %r1266, 255;
add.s32 %r1264, %r1265, 8;
shl.b32 %r1254, %r1238, 7;
cvt.u32.u64 %r1253, %rd21;
and.b32 %r1252, %r1253, 255;
add.s32 %r1251, %r1252, 8;
shl.b32 %r1250, %r1251, 7;
mul.lo.s32 %r1249, %r1408, %r1251;
add.s32 %r1248, %r1249, %r1250;
add.s32 %r636, %r1248, %r1250;
and.b32 %r106, %r636, 63;
shr.u32 %r637, %r636, 3;
and.b32 %r638, %r637, 536870904;
add.s32 %r640, %r469, %r638;
ld.shared.u64 %rd284, [%r640+8200];
shr.u64 %rd496, %rd284, %r106;
add.s32 %r641, %r106, %r1264;
setp.lt.u32 %p61, %r641, 65;
@%p61 bra $L__BB1_76;
mov.u32 %r642, 64;
sub.s32 %r643, %r642, %r106;
add.s32 %r1134, %r640, 8200;
ld.shared.u64 %rd285, [%r1134+8];
shl.b64 %rd286, %rd285, %r643;
or.b64 %rd496, %rd286, %rd496;
$L__BB1_76:
cvt.u32.u64 %r645, %rd496;
and.b32 %r108, %r645, %r613;
shr.u32 %r109, %r108, 8;
setp.eq.s32 %p62, %r109, %r75;
@%p62 bra $L__BB1_78;
bra.uni $L__BB1_77;
$L__BB1_78:
add.s32 %r111, %r1420, 1;
ld.shared.u8 %r1415, [%r1420];
mov.u32 %r1420, %r111;
bra.uni $L__BB1_79;
$L__BB1_77:
add.s32 %r1415, %r109, %r20;
$L__BB1_79:
shl.b32 %r1256, %r1408, 1;
add.s32 %r1255, %r469, %r1256;
shl.b32 %r646, %r108, 1;
and.b32 %r647, %r646, -256;
or.b32 %r648, %r1415, %r647;
and.b32 %r649, %r108, 127;
bfi.b32 %r650, %r648, %r649, 7, 25;
st.shared.u16 [%r1255+512], %r650;
add.s32 %r1416, %r1408, 384;
$L__BB1_80:
setp.lt.u32 %p63, %r80, 384;
@%p63 bra $L__BB1_103;
cvt.u32.u64 %r1269, %rd21;
and.b32 %r1268, %r1269, 255;
add.s32 %r1267, %r1268, 8;
cvt.u32.u64 %r1242, %rd21;
add.s32 %r1241, %r1242, 8;
mul.lo.s32 %r651, %r1241, %r1416;
and.b32 %r652, %r651, 63;
add.s32 %r119, %r652, %r1267;
mov.u32 %r653, 64;
sub.s32 %r654, %r653, %r652;
cvt.u64.u32 %rd58, %r654;
shl.b32 %r655, %r1416, 1;
add.s32 %r1421, %r469, %r655;
$L__BB1_82:
cvt.u32.u64 %r1263, %rd21;
and.b32 %r1262, %r1263, 255;
add.s32 %r1261, %r1262, 8;
cvt.u64.u32 %rd480, %r652;
mul.lo.s32 %r124, %r1416, %r1261;
shr.u32 %r657, %r124, 3;
and.b32 %r658, %r657, 536870904;
add.s32 %r660, %r469, %r658;
ld.shared.u64 %rd287, [%r660+8200];
cvt.u32.u64 %r661, %rd480;
shr.u64 %rd497, %rd287, %r661;
setp.lt.u32 %p64, %r119, 65;
@%p64 bra $L__BB1_84;
add.s32 %r1135, %r660, 8200;
ld.shared.u64 %rd288, [%r1135+8];
cvt.u32.u64 %r662, %rd58;
shl.b64 %rd289, %rd288, %r662;
or.b64 %rd497, %rd289, %rd497;
$L__BB1_84:
cvt.u32.u64 %r663, %rd47;
cvt.u32.u64 %r664, %rd497;
and.b32 %r126, %r664, %r663;
shr.u32 %r127, %r126, 8;
setp.eq.s32 %p65, %r127, %r75;
@%p65 bra $L__BB1_86;
bra.uni $L__BB1_85;
$L__BB1_86:
add.s32 %r129, %r1420, 1;
ld.shared.u8 %r1423, [%r1420];
mov.u32 %r1420, %r129;
bra.uni $L__BB1_87;
$L__BB1_85:
add.s32 %r1423, %r127, %r20;
$L__BB1_87:
cvt.u32.u64 %r1260, %rd21;
and.b32 %r1259, %r1260, 255;
add.s32 %r1258, %r1259, 8;
mul.lo.s32 %r1257, %r1416, %r1258;
shl.b32 %r665, %r126, 1;
and.b32 %r666, %r665, -256;
or.b32 %r667, %r1423, %r666;
and.b32 %r668, %r126, 127;
bfi.b32 %r669, %r667, %r668, 7, 25;
st.shared.u16 [%r1421], %r669;
shl.b32 %r133, %r1258, 7;
add.s32 %r134, %r1257, %r133;
shr.u32 %r670, %r134, 3;
and.b32 %r671, %r670, 536870904;
add.s32 %r673, %r469, %r671;
ld.shared.u64 %rd290, [%r673+8200];
shr.u64 %rd498, %rd290, %r661;
@%p64 bra $L__BB1_89;
add.s32 %r1136, %r673, 8200;
ld.shared.u64 %rd291, [%r1136+8];
cvt.u32.u64 %r675, %rd58;
shl.b64 %rd292, %rd291, %r675;
or.b64 %rd498, %rd292, %rd498;
$L__BB1_89:
cvt.u32.u64 %r677, %rd498;
and.b32 %r136, %r677, %r663;
shr.u32 %r137, %r136, 8;
setp.eq.s32 %p67, %r137, %r75;
@%p67 bra $L__BB1_91;
bra.uni $L__BB1_90;
$L__BB1_91:
add.s32 %r139, %r1420, 1;
ld.shared.u8 %r1425, [%r1420];
mov.u32 %r1420, %r139;
bra.uni $L__BB1_92;
$L__BB1_90:
add.s32 %r1425, %r137, %r20;
$L__BB1_92:
shl.b32 %r1276, %r1258, 7;
cvt.u32.u64 %r1275, %rd21;
and.b32 %r1274, %r1275, 255;
add.s32 %r1273, %r1274, 8;
shl.b32 %r1272, %r1273, 7;
mul.lo.s32 %r1271, %r1416, %r1273;
add.s32 %r1270, %r1271, %r1272;
shl.b32 %r678, %r136, 1;
and.b32 %r679, %r678, -256;
or.b32 %r680, %r1425, %r679;
and.b32 %r681, %r136, 127;
bfi.b32 %r682, %r680, %r681, 7, 25;
st.shared.u16 [%r1421+256], %r682;
add.s32 %r143, %r1270, %r1272;
shr.u32 %r683, %r143, 3;
and.b32 %r684, %r683, 536870904;
add.s32 %r686, %r469, %r684;
ld.shared.u64 %rd293, [%r686+8200];
shr.u64 %rd499, %rd293, %r661;
@%p64 bra $L__BB1_94;
add.s32 %r1137, %r686, 8200;
ld.shared.u64 %rd294, [%r1137+8];
cvt.u32.u64 %r688, %rd58;
shl.b64 %rd295, %rd294, %r688;
or.b64 %rd499, %rd295, %rd499;
$L__BB1_94:
cvt.u32.u64 %r690, %rd499;
and.b32 %r145, %r690, %r663;
shr.u32 %r146, %r145, 8;
setp.eq.s32 %p69, %r146, %r75;
@%p69 bra $L__BB1_96;
bra.uni $L__BB1_95;
$L__BB1_96:
add.s32 %r148, %r1420, 1;
ld.shared.u8 %r1427, [%r1420];
mov.u32 %r1420, %r148;
bra.uni $L__BB1_97;
$L__BB1_95:
add.s32 %r1427, %r146, %r20;
$L__BB1_97:
cvt.u32.u64 %r1280, %rd21;
and.b32 %r1279, %r1280, 255;
add.s32 %r1278, %r1279, 8;
shl.b32 %r1277, %r1278, 7;
shl.b32 %r691, %r145, 1;
and.b32 %r692, %r691, -256;
or.b32 %r693, %r1427, %r692;
and.b32 %r694, %r145, 127;
bfi.b32 %r695, %r693, %r694, 7, 25;
st.shared.u16 [%r1421+512], %r695;
add.s32 %r696, %r143, %r1277;
shr.u32 %r697, %r696, 3;
and.b32 %r698, %r697, 536870904;
add.s32 %r700, %r469, %r698;
ld.shared.u64 %rd296, [%r700+8200];
shr.u64 %rd500, %rd296, %r661;
@%p64 bra $L__BB1_99;
add.s32 %r1138, %r700, 8200;
ld.shared.u64 %rd297, [%r1138+8];
cvt.u32.u64 %r702, %rd58;
shl.b64 %rd298, %rd297, %r702;
or.b64 %rd500, %rd298, %rd500;
$L__BB1_99:
cvt.u32.u64 %r704, %rd500;
and.b32 %r153, %r704, %r663;
shr.u32 %r154, %r153, 8;
setp.eq.s32 %p71, %r154, %r75;
@%p71 bra $L__BB1_101;
bra.uni $L__BB1_100;
$L__BB1_101:
add.s32 %r156, %r1420, 1;
ld.shared.u8 %r1429, [%r1420];
mov.u32 %r1420, %r156;
bra.uni $L__BB1_102;
$L__BB1_100:
add.s32 %r1429, %r154, %r20;
$L__BB1_102:
shl.b32 %r705, %r153, 1;
and.b32 %r706, %r705, -256;
or.b32 %r707, %r1429, %r706;
and.b32 %r708, %r153, 127;
bfi.b32 %r709, %r707, %r708, 7, 25;
add.s32 %r160, %r1421, 1024;
st.shared.u16 [%r1421+768], %r709;
add.s32 %r1416, %r1416, 512;
setp.lt.u32 %p72, %r1416, 4096;
mov.u32 %r1421, %r160;
@%p72 bra $L__BB1_82;
$L__BB1_103:
add.s32 %r1408, %r1408, 1;
setp.lt.u32 %p73, %r1408, %r3;
add.s32 %r1407, %r1407, 1;
@%p73 bra $L__BB1_60;
$L__BB1_104:
setp.eq.s32 %p74, %r463, 6;
@%p74 bra $L__BB1_180;
setp.ne.s32 %p75, %r463, 5;
@%p75 bra $L__BB1_266;
bra.uni $L__BB1_106;
$L__BB1_258:
mov.u32 %r1500, %tid.x;
setp.gt.u32 %p170, %r1500, 8191;
@%p170 bra $L__BB1_266;
ld.shared.v2.u64 {%rd439, %rd440}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
cvt.u32.u64 %r452, %rd440;
mov.u64 %rd442, -1;
shl.b64 %rd443, %rd442, %r452;
xor.b64 %rd178, %rd443, 255;
$L__BB1_260:
mul.lo.s32 %r1101, %r1500, %r452;
and.b32 %r456, %r1101, 63;
shr.u32 %r1102, %r1101, 3;
and.b32 %r1103, %r1102, 536870904;
add.s32 %r1105, %r469, %r1103;
ld.shared.u64 %rd444, [%r1105+8208];
shr.u64 %rd532, %rd444, %r456;
add.s32 %r1106, %r456, %r452;
setp.lt.u32 %p171, %r1106, 65;
@%p171 bra $L__BB1_262;
mov.u32 %r1107, 64;
sub.s32 %r1108, %r1107, %r456;
add.s32 %r1168, %r1105, 8208;
ld.shared.u64 %rd445, [%r1168+8];
shl.b64 %rd446, %rd445, %r1108;
or.b64 %rd532, %rd446, %rd532;
$L__BB1_262:
and.b64 %rd447, %rd532, %rd178;
add.s64 %rd448, %rd447, %rd439;
add.s32 %r1110, %r469, %r1500;
st.shared.u8 [%r1110], %rd448;
add.s32 %r1500, %r1500, %r465;
setp.lt.u32 %p172, %r1500, 8192;
@%p172 bra $L__BB1_260;
bra.uni $L__BB1_266;
$L__BB1_253:
mov.u32 %r1499, %tid.x;
setp.gt.u32 %p167, %r1499, 4095;
@%p167 bra $L__BB1_266;
ld.shared.v2.u64 {%rd429, %rd430}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
cvt.u32.u64 %r445, %rd430;
mov.u64 %rd432, -1;
shl.b64 %rd433, %rd432, %r445;
xor.b64 %rd173, %rd433, 65535;
$L__BB1_255:
mul.lo.s32 %r1089, %r1499, %r445;
and.b32 %r449, %r1089, 63;
shr.u32 %r1090, %r1089, 3;
and.b32 %r1091, %r1090, 536870904;
add.s32 %r1093, %r469, %r1091;
ld.shared.u64 %rd434, [%r1093+8208];
shr.u64 %rd531, %rd434, %r449;
add.s32 %r1094, %r449, %r445;
setp.lt.u32 %p168, %r1094, 65;
@%p168 bra $L__BB1_257;
mov.u32 %r1095, 64;
sub.s32 %r1096, %r1095, %r449;
add.s32 %r1167, %r1093, 8208;
ld.shared.u64 %rd435, [%r1167+8];
shl.b64 %rd436, %rd435, %r1096;
or.b64 %rd531, %rd436, %rd531;
$L__BB1_257:
and.b64 %rd437, %rd531, %rd173;
add.s64 %rd438, %rd437, %rd429;
shl.b32 %r1097, %r1499, 1;
add.s32 %r1099, %r469, %r1097;
st.shared.u16 [%r1099], %rd438;
add.s32 %r1499, %r1499, %r465;
setp.lt.u32 %p169, %r1499, 4096;
@%p169 bra $L__BB1_255;
bra.uni $L__BB1_266;
$L__BB1_21:
setp.eq.s32 %p19, %r463, 5;
@%p19 bra $L__BB1_106;
setp.eq.s32 %p20, %r463, 6;
@%p20 bra $L__BB1_180;
bra.uni $L__BB1_266;
$L__BB1_106:
mov.u32 %r711, %tid.x;
add.s32 %r712, %r711, 1;
setp.eq.s32 %p76, %r712, %r465;
ld.shared.u64 %rd300, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
shr.u64 %rd301, %rd300, 8;
cvt.u32.u64 %r165, %rd301;
cvt.u32.u64 %r166, %rd300;
and.b32 %r167, %r166, 255;
mov.u64 %rd508, 0;
@%p76 bra $L__BB1_133;
setp.ge.u32 %p77, %r2, %r3;
mov.u32 %r1439, 0;
@%p77 bra $L__BB1_132;
cvt.u32.u64 %r1169, %rd300;
add.s32 %r168, %r167, 11;
mov.u64 %rd302, -1;
shl.b64 %rd303, %rd302, %r168;
xor.b64 %rd71, %rd303, -2048;
mov.u32 %r716, -1;
shl.b32 %r717, %r716, %r167;
not.b32 %r718, %r717;
cvt.u64.u32 %rd72, %r718;
mov.u32 %r1431, 0;
mov.u32 %r1432, %r2;
mov.u32 %r1439, %r1431;
$L__BB1_109:
setp.gt.u32 %p78, %r1432, 4095;
@%p78 bra $L__BB1_131;
mov.u32 %r720, 4095;
sub.s32 %r721, %r720, %r2;
sub.s32 %r173, %r721, %r1431;
shr.u32 %r722, %r173, 7;
add.s32 %r723, %r722, 1;
and.b32 %r174, %r723, 3;
setp.eq.s32 %p79, %r174, 0;
mov.u32 %r1434, %r1432;
@%p79 bra $L__BB1_120;
mul.lo.s32 %r175, %r1432, %r168;
and.b32 %r176, %r175, 63;
shr.u32 %r724, %r175, 3;
and.b32 %r725, %r724, 536870904;
add.s32 %r727, %r469, %r725;
ld.shared.u64 %rd304, [%r727+8200];
shr.u64 %rd501, %rd304, %r176;
add.s32 %r728, %r176, %r168;
setp.lt.u32 %p80, %r728, 65;
@%p80 bra $L__BB1_113;
mov.u32 %r729, 64;
sub.s32 %r730, %r729, %r176;
add.s32 %r1139, %r727, 8200;
ld.shared.u64 %rd305, [%r1139+8];
shl.b64 %rd306, %rd305, %r730;
or.b64 %rd501, %rd306, %rd501;
$L__BB1_113:
and.b64 %rd307, %rd501, %rd71;
shr.u64 %rd308, %rd307, 11;
setp.eq.s64 %p81, %rd308, %rd72;
selp.u32 %r731, 1, 0, %p81;
add.s32 %r1439, %r1439, %r731;
add.s32 %r1434, %r1432, 128;
setp.eq.s32 %p82, %r174, 1;
@%p82 bra $L__BB1_120;
cvt.u32.u64 %r1284, %rd300;
and.b32 %r1283, %r1284, 255;
add.s32 %r1282, %r1283, 11;
mul.lo.s32 %r1281, %r1432, %r1282;
shl.b32 %r180, %r1282, 7;
add.s32 %r181, %r1281, %r180;
and.b32 %r182, %r181, 63;
shr.u32 %r732, %r181, 3;
and.b32 %r733, %r732, 536870904;
add.s32 %r735, %r469, %r733;
ld.shared.u64 %rd309, [%r735+8200];
shr.u64 %rd502, %rd309, %r182;
add.s32 %r736, %r182, %r1282;
setp.lt.u32 %p83, %r736, 65;
@%p83 bra $L__BB1_116;
mov.u32 %r737, 64;
sub.s32 %r738, %r737, %r182;
add.s32 %r1140, %r735, 8200;
ld.shared.u64 %rd310, [%r1140+8];
shl.b64 %rd311, %rd310, %r738;
or.b64 %rd502, %rd311, %rd502;
$L__BB1_116:
and.b64 %rd312, %rd502, %rd71;
shr.u64 %rd313, %rd312, 11;
setp.eq.s64 %p84, %rd313, %rd72;
selp.u32 %r739, 1, 0, %p84;
add.s32 %r1439, %r1439, %r739;
add.s32 %r1434, %r1432, 256;
setp.eq.s32 %p85, %r174, 2;
@%p85 bra $L__BB1_120;
shl.b32 %r1291, %r1282, 7;
cvt.u32.u64 %r1290, %rd300;
and.b32 %r1289, %r1290, 255;
add.s32 %r1288, %r1289, 11;
shl.b32 %r1287, %r1288, 7;
mul.lo.s32 %r1286, %r1432, %r1288;
add.s32 %r1285, %r1286, %r1287;
add.s32 %r740, %r1285, %r1287;
and.b32 %r186, %r740, 63;
shr.u32 %r741, %r740, 3;
and.b32 %r742, %r741, 536870904;
add.s32 %r744, %r469, %r742;
ld.shared.u64 %rd314, [%r744+8200];
shr.u64 %rd503, %rd314, %r186;
add.s32 %r745, %r186, %r168;
setp.lt.u32 %p86, %r745, 65;
@%p86 bra $L__BB1_119;
mov.u32 %r746, 64;
sub.s32 %r747, %r746, %r186;
add.s32 %r1141, %r744, 8200;
ld.shared.u64 %rd315, [%r1141+8];
shl.b64 %rd316, %rd315, %r747;
or.b64 %rd503, %rd316, %rd503;
$L__BB1_119:
and.b64 %rd317, %rd503, %rd71;
shr.u64 %rd318, %rd317, 11;
setp.eq.s64 %p87, %rd318, %rd72;
selp.u32 %r748, 1, 0, %p87;
add.s32 %r1439, %r1439, %r748;
add.s32 %r1434, %r1432, 384;
$L__BB1_120:
setp.lt.u32 %p88, %r173, 384;
@%p88 bra $L__BB1_131;
cvt.u32.u64 %r1172, %rd300;
add.s32 %r1171, %r1169, 11;
mul.lo.s32 %r749, %r1171, %r1434;
and.b32 %r750, %r749, 63;
mov.u32 %r751, 64;
sub.s32 %r752, %r751, %r750;
cvt.u64.u32 %rd83, %r752;
$L__BB1_122:
cvt.u32.u64 %r1176, %rd300;
and.b32 %r1175, %r1176, 255;
add.s32 %r1174, %r1175, 11;
add.s32 %r1173, %r750, %r1174;
cvt.u64.u32 %rd478, %r750;
mul.lo.s32 %r196, %r1434, %r1174;
shr.u32 %r753, %r196, 3;
and.b32 %r754, %r753, 536870904;
add.s32 %r756, %r469, %r754;
ld.shared.u64 %rd319, [%r756+8200];
cvt.u32.u64 %r757, %rd478;
shr.u64 %rd504, %rd319, %r757;
setp.lt.u32 %p89, %r1173, 65;
@%p89 bra $L__BB1_124;
add.s32 %r1142, %r756, 8200;
ld.shared.u64 %rd320, [%r1142+8];
cvt.u32.u64 %r758, %rd83;
shl.b64 %rd321, %rd320, %r758;
or.b64 %rd504, %rd321, %rd504;
$L__BB1_124:
cvt.u32.u64 %r1187, %rd300;
and.b32 %r1186, %r1187, 255;
add.s32 %r1185, %r1186, 11;
and.b64 %rd322, %rd504, %rd71;
shr.u64 %rd323, %rd322, 11;
setp.eq.s64 %p90, %rd323, %rd72;
selp.u32 %r759, 1, 0, %p90;
add.s32 %r198, %r1439, %r759;
shl.b32 %r199, %r1185, 7;
add.s32 %r200, %r196, %r199;
shr.u32 %r760, %r200, 3;
and.b32 %r761, %r760, 536870904;
add.s32 %r763, %r469, %r761;
ld.shared.u64 %rd324, [%r763+8200];
shr.u64 %rd505, %rd324, %r757;
@%p89 bra $L__BB1_126;
add.s32 %r1143, %r763, 8200;
ld.shared.u64 %rd325, [%r1143+8];
cvt.u32.u64 %r765, %rd83;
shl.b64 %rd326, %rd325, %r765;
or.b64 %rd505, %rd326, %rd505;
$L__BB1_126:
cvt.u32.u64 %r1191, %rd300;
and.b32 %r1190, %r1191, 255;
add.s32 %r1189, %r1190, 11;
shl.b32 %r1188, %r1185, 7;
and.b64 %rd327, %rd505, %rd71;
shr.u64 %rd328, %rd327, 11;
setp.eq.s64 %p92, %rd328, %rd72;
selp.u32 %r766, 1, 0, %p92;
add.s32 %r202, %r198, %r766;
add.s32 %r203, %r200, %r1188;
shr.u32 %r767, %r203, 3;
and.b32 %r768, %r767, 536870904;
add.s32 %r770, %r469, %r768;
ld.shared.u64 %rd329, [%r770+8200];
shr.u64 %rd506, %rd329, %r757;
@%p89 bra $L__BB1_128;
add.s32 %r1144, %r770, 8200;
ld.shared.u64 %rd330, [%r1144+8];
cvt.u32.u64 %r772, %rd83;
shl.b64 %rd331, %rd330, %r772;
or.b64 %rd506, %rd331, %rd506;
$L__BB1_128:
cvt.u32.u64 %r1180, %rd300;
and.b32 %r1179, %r1180, 255;
add.s32 %r1178, %r1179, 11;
shl.b32 %r1177, %r1178, 7;
and.b64 %rd332, %rd506, %rd71;
shr.u64 %rd333, %rd332, 11;
setp.eq.s64 %p94, %rd333, %rd72;
selp.u32 %r773, 1, 0, %p94;
add.s32 %r205, %r202, %r773;
add.s32 %r774, %r203, %r1177;
shr.u32 %r775, %r774, 3;
and.b32 %r776, %r775, 536870904;
add.s32 %r778, %r469, %r776;
ld.shared.u64 %rd334, [%r778+8200];
shr.u64 %rd507, %rd334, %r757;
@%p89 bra $L__BB1_130;
add.s32 %r1145, %r778, 8200;
ld.shared.u64 %rd335, [%r1145+8];
cvt.u32.u64 %r780, %rd83;
shl.b64 %rd336, %rd335, %r780;
or.b64 %rd507, %rd336, %rd507;
$L__BB1_130:
and.b64 %rd337, %rd507, %rd71;
shr.u64 %rd338, %rd337, 11;
setp.eq.s64 %p96, %rd338, %rd72;
selp.u32 %r781, 1, 0, %p96;
add.s32 %r1439, %r205, %r781;
add.s32 %r1434, %r1434, 512;
setp.lt.u32 %p97, %r1434, 4096;
@%p97 bra $L__BB1_122;
$L__BB1_131:
add.s32 %r1432, %r1432, 1;
setp.lt.u32 %p98, %r1432, %r3;
add.s32 %r1431, %r1431, 1;
@%p98 bra $L__BB1_109;
$L__BB1_132:
cvt.u64.u32 %rd508, %r1439;
$L__BB1_133:
cvt.u32.u64 %r1182, %rd300;
and.b32 %r1181, %r1182, 255;
shl.b32 %r782, %r1181, 9;
add.s32 %r784, %r469, %r782;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd508;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd339, [retval0+0];
ld.param.b64 %rd340, [retval0+8];
}
cvt.u32.u64 %r785, %rd339;
add.s32 %r786, %r784, %r785;
add.s32 %r1454, %r786, 13832;
setp.ge.u32 %p99, %r2, %r3;
@%p99 bra $L__BB1_179;
cvt.u32.u64 %r1184, %rd300;
and.b32 %r1183, %r1184, 255;
add.s32 %r214, %r1183, 11;
mov.u64 %rd341, -1;
shl.b64 %rd342, %rd341, %r214;
xor.b64 %rd98, %rd342, 4294967295;
mov.u32 %r788, -1;
shl.b32 %r789, %r788, %r1183;
not.b32 %r215, %r789;
mov.u32 %r1441, 0;
mov.u32 %r1442, %r2;
$L__BB1_135:
setp.gt.u32 %p100, %r1442, 4095;
@%p100 bra $L__BB1_178;
mov.u32 %r791, 4095;
sub.s32 %r792, %r791, %r2;
sub.s32 %r220, %r792, %r1441;
shr.u32 %r793, %r220, 7;
add.s32 %r794, %r793, 1;
and.b32 %r221, %r794, 3;
setp.eq.s32 %p101, %r221, 0;
mov.u32 %r1450, %r1442;
@%p101 bra $L__BB1_155;
cvt.u32.u64 %r1300, %rd300;
and.b32 %r1299, %r1300, 255;
add.s32 %r1298, %r1299, 11;
mul.lo.s32 %r222, %r1442, %r1298;
and.b32 %r223, %r222, 63;
shr.u32 %r795, %r222, 3;
and.b32 %r796, %r795, 536870904;
add.s32 %r798, %r469, %r796;
ld.shared.u64 %rd343, [%r798+8200];
shr.u64 %rd509, %rd343, %r223;
add.s32 %r799, %r223, %r1298;
setp.lt.u32 %p102, %r799, 65;
@%p102 bra $L__BB1_139;
mov.u32 %r800, 64;
sub.s32 %r801, %r800, %r223;
add.s32 %r1146, %r798, 8200;
ld.shared.u64 %rd344, [%r1146+8];
shl.b64 %rd345, %rd344, %r801;
or.b64 %rd509, %rd345, %rd509;
$L__BB1_139:
cvt.u32.u64 %r802, %rd98;
cvt.u32.u64 %r803, %rd509;
and.b32 %r225, %r803, %r802;
shr.u32 %r226, %r225, 11;
setp.eq.s32 %p103, %r226, %r215;
@%p103 bra $L__BB1_141;
bra.uni $L__BB1_140;
$L__BB1_141:
add.s32 %r228, %r1454, 1;
ld.shared.u8 %r1445, [%r1454];
mov.u32 %r1454, %r228;
bra.uni $L__BB1_142;
$L__BB1_140:
add.s32 %r1445, %r226, %r165;
$L__BB1_142:
shr.u32 %r804, %r225, 5;
and.b32 %r805, %r804, 134217696;
or.b32 %r806, %r1445, %r805;
and.b32 %r807, %r225, 1023;
bfi.b32 %r808, %r806, %r807, 10, 22;
shl.b32 %r809, %r1442, 1;
add.s32 %r232, %r469, %r809;
st.shared.u16 [%r232], %r808;
add.s32 %r1450, %r1442, 128;
setp.eq.s32 %p104, %r221, 1;
@%p104 bra $L__BB1_155;
cvt.u32.u64 %r1295, %rd300;
and.b32 %r1294, %r1295, 255;
add.s32 %r1293, %r1294, 11;
mul.lo.s32 %r1292, %r1442, %r1293;
shl.b32 %r234, %r1293, 7;
add.s32 %r235, %r1292, %r234;
and.b32 %r236, %r235, 63;
shr.u32 %r811, %r235, 3;
and.b32 %r812, %r811, 536870904;
add.s32 %r814, %r469, %r812;
ld.shared.u64 %rd346, [%r814+8200];
shr.u64 %rd510, %rd346, %r236;
add.s32 %r815, %r236, %r1293;
setp.lt.u32 %p105, %r815, 65;
@%p105 bra $L__BB1_145;
mov.u32 %r816, 64;
sub.s32 %r817, %r816, %r236;
add.s32 %r1147, %r814, 8200;
ld.shared.u64 %rd347, [%r1147+8];
shl.b64 %rd348, %rd347, %r817;
or.b64 %rd510, %rd348, %rd510;
$L__BB1_145:
cvt.u32.u64 %r819, %rd510;
and.b32 %r238, %r819, %r802;
shr.u32 %r239, %r238, 11;
setp.eq.s32 %p106, %r239, %r215;
@%p106 bra $L__BB1_147;
bra.uni $L__BB1_146;
$L__BB1_147:
add.s32 %r241, %r1454, 1;
ld.shared.u8 %r1447, [%r1454];
mov.u32 %r1454, %r241;
bra.uni $L__BB1_148;
$L__BB1_146:
add.s32 %r1447, %r239, %r165;
$L__BB1_148:
shl.b32 %r1302, %r1442, 1;
add.s32 %r1301, %r469, %r1302;
shr.u32 %r820, %r238, 5;
and.b32 %r821, %r820, 134217696;
or.b32 %r822, %r1447, %r821;
and.b32 %r823, %r238, 1023;
bfi.b32 %r824, %r822, %r823, 10, 22;
st.shared.u16 [%r1301+256], %r824;
add.s32 %r1450, %r1442, 256;
setp.eq.s32 %p107, %r221, 2;
@%p107 bra $L__BB1_155;
cvt.u32.u64 %r1321, %rd300;
and.b32 %r1320, %r1321, 255;
add.s32 %r1319, %r1320, 11;
shl.b32 %r1309, %r1293, 7;
cvt.u32.u64 %r1308, %rd300;
and.b32 %r1307, %r1308, 255;
add.s32 %r1306, %r1307, 11;
shl.b32 %r1305, %r1306, 7;
mul.lo.s32 %r1304, %r1442, %r1306;
add.s32 %r1303, %r1304, %r1305;
add.s32 %r825, %r1303, %r1305;
and.b32 %r246, %r825, 63;
shr.u32 %r826, %r825, 3;
and.b32 %r827, %r826, 536870904;
add.s32 %r829, %r469, %r827;
ld.shared.u64 %rd349, [%r829+8200];
shr.u64 %rd511, %rd349, %r246;
add.s32 %r830, %r246, %r1319;
setp.lt.u32 %p108, %r830, 65;
@%p108 bra $L__BB1_151;
mov.u32 %r831, 64;
sub.s32 %r832, %r831, %r246;
add.s32 %r1148, %r829, 8200;
ld.shared.u64 %rd350, [%r1148+8];
shl.b64 %rd351, %rd350, %r832;
or.b64 %rd511, %rd351, %rd511;
$L__BB1_151:
cvt.u32.u64 %r834, %rd511;
and.b32 %r248, %r834, %r802;
shr.u32 %r249, %r248, 11;
setp.eq.s32 %p109, %r249, %r215;
@%p109 bra $L__BB1_153;
bra.uni $L__BB1_152;
$L__BB1_153:
add.s32 %r251, %r1454, 1;
ld.shared.u8 %r1449, [%r1454];
mov.u32 %r1454, %r251;
bra.uni $L__BB1_154;
$L__BB1_152:
add.s32 %r1449, %r249, %r165;
$L__BB1_154:
shl.b32 %r1311, %r1442, 1;
add.s32 %r1310, %r469, %r1311;
shr.u32 %r835, %r248, 5;
and.b32 %r836, %r835, 134217696;
or.b32 %r837, %r1449, %r836;
and.b32 %r838, %r248, 1023;
bfi.b32 %r839, %r837, %r838, 10, 22;
st.shared.u16 [%r1310+512], %r839;
add.s32 %r1450, %r1442, 384;
$L__BB1_155:
setp.lt.u32 %p110, %r220, 384;
@%p110 bra $L__BB1_178;
cvt.u32.u64 %r1324, %rd300;
and.b32 %r1323, %r1324, 255;
add.s32 %r1322, %r1323, 11;
cvt.u32.u64 %r1297, %rd300;
add.s32 %r1296, %r1297, 11;
mul.lo.s32 %r840, %r1296, %r1450;
and.b32 %r841, %r840, 63;
add.s32 %r259, %r841, %r1322;
mov.u32 %r842, 64;
sub.s32 %r843, %r842, %r841;
cvt.u64.u32 %rd109, %r843;
shl.b32 %r844, %r1450, 1;
add.s32 %r1455, %r469, %r844;
$L__BB1_157:
cvt.u32.u64 %r1318, %rd300;
and.b32 %r1317, %r1318, 255;
add.s32 %r1316, %r1317, 11;
cvt.u64.u32 %rd481, %r841;
mul.lo.s32 %r264, %r1450, %r1316;
shr.u32 %r846, %r264, 3;
and.b32 %r847, %r846, 536870904;
add.s32 %r849, %r469, %r847;
ld.shared.u64 %rd352, [%r849+8200];
cvt.u32.u64 %r850, %rd481;
shr.u64 %rd512, %rd352, %r850;
setp.lt.u32 %p111, %r259, 65;
@%p111 bra $L__BB1_159;
add.s32 %r1149, %r849, 8200;
ld.shared.u64 %rd353, [%r1149+8];
cvt.u32.u64 %r851, %rd109;
shl.b64 %rd354, %rd353, %r851;
or.b64 %rd512, %rd354, %rd512;
$L__BB1_159:
cvt.u32.u64 %r852, %rd98;
cvt.u32.u64 %r853, %rd512;
and.b32 %r266, %r853, %r852;
shr.u32 %r267, %r266, 11;
setp.eq.s32 %p112, %r267, %r215;
@%p112 bra $L__BB1_161;
bra.uni $L__BB1_160;
$L__BB1_161:
add.s32 %r269, %r1454, 1;
ld.shared.u8 %r1457, [%r1454];
mov.u32 %r1454, %r269;
bra.uni $L__BB1_162;
$L__BB1_160:
add.s32 %r1457, %r267, %r165;
$L__BB1_162:
cvt.u32.u64 %r1315, %rd300;
and.b32 %r1314, %r1315, 255;
add.s32 %r1313, %r1314, 11;
mul.lo.s32 %r1312, %r1450, %r1313;
shr.u32 %r854, %r266, 5;
and.b32 %r855, %r854, 134217696;
or.b32 %r856, %r1457, %r855;
and.b32 %r857, %r266, 1023;
bfi.b32 %r858, %r856, %r857, 10, 22;
st.shared.u16 [%r1455], %r858;
shl.b32 %r273, %r1313, 7;
add.s32 %r274, %r1312, %r273;
shr.u32 %r859, %r274, 3;
and.b32 %r860, %r859, 536870904;
add.s32 %r862, %r469, %r860;
ld.shared.u64 %rd355, [%r862+8200];
shr.u64 %rd513, %rd355, %r850;
@%p111 bra $L__BB1_164;
add.s32 %r1150, %r862, 8200;
ld.shared.u64 %rd356, [%r1150+8];
cvt.u32.u64 %r864, %rd109;
shl.b64 %rd357, %rd356, %r864;
or.b64 %rd513, %rd357, %rd513;
$L__BB1_164:
cvt.u32.u64 %r866, %rd513;
and.b32 %r276, %r866, %r852;
shr.u32 %r277, %r276, 11;
setp.eq.s32 %p114, %r277, %r215;
@%p114 bra $L__BB1_166;
bra.uni $L__BB1_165;
$L__BB1_166:
add.s32 %r279, %r1454, 1;
ld.shared.u8 %r1459, [%r1454];
mov.u32 %r1454, %r279;
bra.uni $L__BB1_167;
$L__BB1_165:
add.s32 %r1459, %r277, %r165;
$L__BB1_167:
shl.b32 %r1331, %r1313, 7;
cvt.u32.u64 %r1330, %rd300;
and.b32 %r1329, %r1330, 255;
add.s32 %r1328, %r1329, 11;
shl.b32 %r1327, %r1328, 7;
mul.lo.s32 %r1326, %r1450, %r1328;
add.s32 %r1325, %r1326, %r1327;
shr.u32 %r867, %r276, 5;
and.b32 %r868, %r867, 134217696;
or.b32 %r869, %r1459, %r868;
and.b32 %r870, %r276, 1023;
bfi.b32 %r871, %r869, %r870, 10, 22;
st.shared.u16 [%r1455+256], %r871;
add.s32 %r283, %r1325, %r1327;
shr.u32 %r872, %r283, 3;
and.b32 %r873, %r872, 536870904;
add.s32 %r875, %r469, %r873;
ld.shared.u64 %rd358, [%r875+8200];
shr.u64 %rd514, %rd358, %r850;
@%p111 bra $L__BB1_169;
add.s32 %r1151, %r875, 8200;
ld.shared.u64 %rd359, [%r1151+8];
cvt.u32.u64 %r877, %rd109;
shl.b64 %rd360, %rd359, %r877;
or.b64 %rd514, %rd360, %rd514;
$L__BB1_169:
cvt.u32.u64 %r879, %rd514;
and.b32 %r285, %r879, %r852;
shr.u32 %r286, %r285, 11;
setp.eq.s32 %p116, %r286, %r215;
@%p116 bra $L__BB1_171;
bra.uni $L__BB1_170;
$L__BB1_171:
add.s32 %r288, %r1454, 1;
ld.shared.u8 %r1461, [%r1454];
mov.u32 %r1454, %r288;
bra.uni $L__BB1_172;
$L__BB1_170:
add.s32 %r1461, %r286, %r165;
$L__BB1_172:
cvt.u32.u64 %r1335, %rd300;
and.b32 %r1334, %r1335, 255;
add.s32 %r1333, %r1334, 11;
shl.b32 %r1332, %r1333, 7;
shr.u32 %r880, %r285, 5;
and.b32 %r881, %r880, 134217696;
or.b32 %r882, %r1461, %r881;
and.b32 %r883, %r285, 1023;
bfi.b32 %r884, %r882, %r883, 10, 22;
st.shared.u16 [%r1455+512], %r884;
add.s32 %r885, %r283, %r1332;
shr.u32 %r886, %r885, 3;
and.b32 %r887, %r886, 536870904;
add.s32 %r889, %r469, %r887;
ld.shared.u64 %rd361, [%r889+8200];
shr.u64 %rd515, %rd361, %r850;
@%p111 bra $L__BB1_174;
add.s32 %r1152, %r889, 8200;
ld.shared.u64 %rd362, [%r1152+8];
cvt.u32.u64 %r891, %rd109;
shl.b64 %rd363, %rd362, %r891;
or.b64 %rd515, %rd363, %rd515;
$L__BB1_174:
cvt.u32.u64 %r893, %rd515;
and.b32 %r293, %r893, %r852;
shr.u32 %r294, %r293, 11;
setp.eq.s32 %p118, %r294, %r215;
@%p118 bra $L__BB1_176;
bra.uni $L__BB1_175;
$L__BB1_176:
add.s32 %r296, %r1454, 1;
ld.shared.u8 %r1463, [%r1454];
mov.u32 %r1454, %r296;
bra.uni $L__BB1_177;
$L__BB1_175:
add.s32 %r1463, %r294, %r165;
$L__BB1_177:
shr.u32 %r894, %r293, 5;
and.b32 %r895, %r894, 134217696;
or.b32 %r896, %r1463, %r895;
and.b32 %r897, %r293, 1023;
bfi.b32 %r898, %r896, %r897, 10, 22;
add.s32 %r300, %r1455, 1024;
st.shared.u16 [%r1455+768], %r898;
add.s32 %r1450, %r1450, 512;
setp.lt.u32 %p119, %r1450, 4096;
mov.u32 %r1455, %r300;
@%p119 bra $L__BB1_157;
$L__BB1_178:
add.s32 %r1442, %r1442, 1;
setp.lt.u32 %p120, %r1442, %r3;
add.s32 %r1441, %r1441, 1;
@%p120 bra $L__BB1_135;
$L__BB1_179:
setp.ne.s32 %p121, %r463, 6;
@%p121 bra $L__BB1_266;
$L__BB1_180:
mov.u32 %r900, %tid.x;
add.s32 %r901, %r900, 1;
setp.eq.s32 %p122, %r901, %r465;
ld.shared.u64 %rd365, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
shr.u64 %rd366, %rd365, 8;
cvt.u32.u64 %r305, %rd366;
cvt.u32.u64 %r306, %rd365;
and.b32 %r307, %r306, 255;
mov.u64 %rd523, 0;
@%p122 bra $L__BB1_207;
setp.ge.u32 %p123, %r2, %r3;
mov.u32 %r1473, 0;
@%p123 bra $L__BB1_206;
add.s32 %r308, %r307, 24;
mov.u64 %rd367, -1;
shl.b64 %rd368, %rd367, %r308;
xor.b64 %rd122, %rd368, -16777216;
mov.u32 %r905, -1;
shl.b32 %r906, %r905, %r307;
not.b32 %r907, %r906;
cvt.u64.u32 %rd123, %r907;
mov.u32 %r1465, 0;
mov.u32 %r1466, %r2;
mov.u32 %r1473, %r1465;
$L__BB1_183:
setp.gt.u32 %p124, %r1466, 2047;
@%p124 bra $L__BB1_205;
mov.u32 %r909, 2047;
sub.s32 %r910, %r909, %r2;
sub.s32 %r313, %r910, %r1465;
shr.u32 %r911, %r313, 7;
add.s32 %r912, %r911, 1;
and.b32 %r314, %r912, 3;
setp.eq.s32 %p125, %r314, 0;
mov.u32 %r1468, %r1466;
@%p125 bra $L__BB1_194;
mul.lo.s32 %r315, %r1466, %r308;
and.b32 %r316, %r315, 63;
shr.u32 %r913, %r315, 3;
and.b32 %r914, %r913, 536870904;
add.s32 %r916, %r469, %r914;
ld.shared.u64 %rd369, [%r916+8200];
shr.u64 %rd516, %rd369, %r316;
add.s32 %r917, %r316, %r308;
setp.lt.u32 %p126, %r917, 65;
@%p126 bra $L__BB1_187;
mov.u32 %r918, 64;
sub.s32 %r919, %r918, %r316;
add.s32 %r1153, %r916, 8200;
ld.shared.u64 %rd370, [%r1153+8];
shl.b64 %rd371, %rd370, %r919;
or.b64 %rd516, %rd371, %rd516;
$L__BB1_187:
and.b64 %rd372, %rd516, %rd122;
shr.u64 %rd373, %rd372, 24;
setp.eq.s64 %p127, %rd373, %rd123;
selp.u32 %r920, 1, 0, %p127;
add.s32 %r1473, %r1473, %r920;
add.s32 %r1468, %r1466, 128;
setp.eq.s32 %p128, %r314, 1;
@%p128 bra $L__BB1_194;
cvt.u32.u64 %r1339, %rd365;
and.b32 %r1338, %r1339, 255;
add.s32 %r1337, %r1338, 24;
mul.lo.s32 %r1336, %r1466, %r1337;
shl.b32 %r320, %r1337, 7;
add.s32 %r321, %r1336, %r320;
and.b32 %r322, %r321, 63;
shr.u32 %r921, %r321, 3;
and.b32 %r922, %r921, 536870904;
add.s32 %r924, %r469, %r922;
ld.shared.u64 %rd374, [%r924+8200];
shr.u64 %rd517, %rd374, %r322;
add.s32 %r925, %r322, %r1337;
setp.lt.u32 %p129, %r925, 65;
@%p129 bra $L__BB1_190;
mov.u32 %r926, 64;
sub.s32 %r927, %r926, %r322;
add.s32 %r1154, %r924, 8200;
ld.shared.u64 %rd375, [%r1154+8];
shl.b64 %rd376, %rd375, %r927;
or.b64 %rd517, %rd376, %rd517;
$L__BB1_190:
and.b64 %rd377, %rd517, %rd122;
shr.u64 %rd378, %rd377, 24;
setp.eq.s64 %p130, %rd378, %rd123;
selp.u32 %r928, 1, 0, %p130;
add.s32 %r1473, %r1473, %r928;
add.s32 %r1468, %r1466, 256;
setp.eq.s32 %p131, %r314, 2;
@%p131 bra $L__BB1_194;
shl.b32 %r1346, %r1337, 7;
cvt.u32.u64 %r1345, %rd365;
and.b32 %r1344, %r1345, 255;
add.s32 %r1343, %r1344, 24;
shl.b32 %r1342, %r1343, 7;
mul.lo.s32 %r1341, %r1466, %r1343;
add.s32 %r1340, %r1341, %r1342;
add.s32 %r929, %r1340, %r1342;
and.b32 %r326, %r929, 63;
shr.u32 %r930, %r929, 3;
and.b32 %r931, %r930, 536870904;
add.s32 %r933, %r469, %r931;
ld.shared.u64 %rd379, [%r933+8200];
shr.u64 %rd518, %rd379, %r326;
add.s32 %r934, %r326, %r308;
setp.lt.u32 %p132, %r934, 65;
@%p132 bra $L__BB1_193;
mov.u32 %r935, 64;
sub.s32 %r936, %r935, %r326;
add.s32 %r1155, %r933, 8200;
ld.shared.u64 %rd380, [%r1155+8];
shl.b64 %rd381, %rd380, %r936;
or.b64 %rd518, %rd381, %rd518;
$L__BB1_193:
and.b64 %rd382, %rd518, %rd122;
shr.u64 %rd383, %rd382, 24;
setp.eq.s64 %p133, %rd383, %rd123;
selp.u32 %r937, 1, 0, %p133;
add.s32 %r1473, %r1473, %r937;
add.s32 %r1468, %r1466, 384;
$L__BB1_194:
setp.lt.u32 %p134, %r313, 384;
@%p134 bra $L__BB1_205;
cvt.u32.u64 %r1206, %rd365;
add.s32 %r1205, %r1206, 24;
mul.lo.s32 %r938, %r1205, %r1468;
and.b32 %r939, %r938, 63;
mov.u32 %r940, 64;
sub.s32 %r941, %r940, %r939;
cvt.u64.u32 %rd134, %r941;
$L__BB1_196:
cvt.u32.u64 %r1210, %rd365;
and.b32 %r1209, %r1210, 255;
add.s32 %r1208, %r1209, 24;
add.s32 %r1207, %r939, %r1208;
cvt.u64.u32 %rd479, %r939;
mul.lo.s32 %r336, %r1468, %r1208;
shr.u32 %r942, %r336, 3;
and.b32 %r943, %r942, 536870904;
add.s32 %r945, %r469, %r943;
ld.shared.u64 %rd384, [%r945+8200];
cvt.u32.u64 %r946, %rd479;
shr.u64 %rd519, %rd384, %r946;
setp.lt.u32 %p135, %r1207, 65;
@%p135 bra $L__BB1_198;
add.s32 %r1156, %r945, 8200;
ld.shared.u64 %rd385, [%r1156+8];
cvt.u32.u64 %r947, %rd134;
shl.b64 %rd386, %rd385, %r947;
or.b64 %rd519, %rd386, %rd519;
$L__BB1_198:
cvt.u32.u64 %r1213, %rd365;
and.b32 %r1212, %r1213, 255;
add.s32 %r1211, %r1212, 24;
and.b64 %rd387, %rd519, %rd122;
shr.u64 %rd388, %rd387, 24;
setp.eq.s64 %p136, %rd388, %rd123;
selp.u32 %r948, 1, 0, %p136;
add.s32 %r338, %r1473, %r948;
shl.b32 %r339, %r1211, 7;
add.s32 %r340, %r336, %r339;
shr.u32 %r949, %r340, 3;
and.b32 %r950, %r949, 536870904;
add.s32 %r952, %r469, %r950;
ld.shared.u64 %rd389, [%r952+8200];
shr.u64 %rd520, %rd389, %r946;
@%p135 bra $L__BB1_200;
add.s32 %r1157, %r952, 8200;
ld.shared.u64 %rd390, [%r1157+8];
cvt.u32.u64 %r954, %rd134;
shl.b64 %rd391, %rd390, %r954;
or.b64 %rd520, %rd391, %rd520;
$L__BB1_200:
cvt.u32.u64 %r1195, %rd365;
and.b32 %r1194, %r1195, 255;
add.s32 %r1193, %r1194, 24;
shl.b32 %r1192, %r1193, 7;
and.b64 %rd392, %rd520, %rd122;
shr.u64 %rd393, %rd392, 24;
setp.eq.s64 %p138, %rd393, %rd123;
selp.u32 %r955, 1, 0, %p138;
add.s32 %r342, %r338, %r955;
add.s32 %r343, %r340, %r1192;
shr.u32 %r956, %r343, 3;
and.b32 %r957, %r956, 536870904;
add.s32 %r959, %r469, %r957;
ld.shared.u64 %rd394, [%r959+8200];
shr.u64 %rd521, %rd394, %r946;
@%p135 bra $L__BB1_202;
add.s32 %r1158, %r959, 8200;
ld.shared.u64 %rd395, [%r1158+8];
cvt.u32.u64 %r961, %rd134;
shl.b64 %rd396, %rd395, %r961;
or.b64 %rd521, %rd396, %rd521;
$L__BB1_202:
cvt.u32.u64 %r1199, %rd365;
and.b32 %r1198, %r1199, 255;
add.s32 %r1197, %r1198, 24;
shl.b32 %r1196, %r1197, 7;
and.b64 %rd397, %rd521, %rd122;
shr.u64 %rd398, %rd397, 24;
setp.eq.s64 %p140, %rd398, %rd123;
selp.u32 %r962, 1, 0, %p140;
add.s32 %r345, %r342, %r962;
add.s32 %r963, %r343, %r1196;
shr.u32 %r964, %r963, 3;
and.b32 %r965, %r964, 536870904;
add.s32 %r967, %r469, %r965;
ld.shared.u64 %rd399, [%r967+8200];
shr.u64 %rd522, %rd399, %r946;
@%p135 bra $L__BB1_204;
add.s32 %r1159, %r967, 8200;
ld.shared.u64 %rd400, [%r1159+8];
cvt.u32.u64 %r969, %rd134;
shl.b64 %rd401, %rd400, %r969;
or.b64 %rd522, %rd401, %rd522;
$L__BB1_204:
and.b64 %rd402, %rd522, %rd122;
shr.u64 %rd403, %rd402, 24;
setp.eq.s64 %p142, %rd403, %rd123;
selp.u32 %r970, 1, 0, %p142;
add.s32 %r1473, %r345, %r970;
add.s32 %r1468, %r1468, 512;
setp.lt.u32 %p143, %r1468, 2048;
@%p143 bra $L__BB1_196;
$L__BB1_205:
add.s32 %r1466, %r1466, 1;
setp.lt.u32 %p144, %r1466, %r3;
add.s32 %r1465, %r1465, 1;
@%p144 bra $L__BB1_183;
$L__BB1_206:
cvt.u64.u32 %rd523, %r1473;
$L__BB1_207:
cvt.u32.u64 %r1201, %rd365;
and.b32 %r1200, %r1201, 255;
shl.b32 %r971, %r1200, 8;
add.s32 %r973, %r469, %r971;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd523;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd404, [retval0+0];
ld.param.b64 %rd405, [retval0+8];
}
cvt.u32.u64 %r974, %rd404;
add.s32 %r975, %r973, %r974;
add.s32 %r1488, %r975, 14344;
setp.ge.u32 %p145, %r2, %r3;
@%p145 bra $L__BB1_266;
cvt.u32.u64 %r1204, %rd365;
cvt.u32.u64 %r1203, %rd365;
and.b32 %r1202, %r1203, 255;
add.s32 %r354, %r1202, 24;
mov.u64 %rd406, -1;
shl.b64 %rd407, %rd406, %r354;
xor.b64 %rd149, %rd407, 4294967295;
mov.u32 %r977, -1;
shl.b32 %r978, %r977, %r1202;
not.b32 %r355, %r978;
mov.u32 %r1475, 0;
mov.u32 %r1476, %r2;
$L__BB1_209:
setp.gt.u32 %p146, %r1476, 2047;
@%p146 bra $L__BB1_252;
mov.u32 %r980, 2047;
sub.s32 %r981, %r980, %r2;
sub.s32 %r360, %r981, %r1475;
shr.u32 %r982, %r360, 7;
add.s32 %r983, %r982, 1;
and.b32 %r361, %r983, 3;
setp.eq.s32 %p147, %r361, 0;
mov.u32 %r1484, %r1476;
@%p147 bra $L__BB1_229;
cvt.u32.u64 %r1355, %rd365;
and.b32 %r1354, %r1355, 255;
add.s32 %r1353, %r1354, 24;
mul.lo.s32 %r362, %r1476, %r1353;
and.b32 %r363, %r362, 63;
shr.u32 %r984, %r362, 3;
and.b32 %r985, %r984, 536870904;
add.s32 %r987, %r469, %r985;
ld.shared.u64 %rd408, [%r987+8200];
shr.u64 %rd524, %rd408, %r363;
add.s32 %r988, %r363, %r1353;
setp.lt.u32 %p148, %r988, 65;
@%p148 bra $L__BB1_213;
mov.u32 %r989, 64;
sub.s32 %r990, %r989, %r363;
add.s32 %r1160, %r987, 8200;
ld.shared.u64 %rd409, [%r1160+8];
shl.b64 %rd410, %rd409, %r990;
or.b64 %rd524, %rd410, %rd524;
$L__BB1_213:
cvt.u32.u64 %r991, %rd149;
cvt.u32.u64 %r992, %rd524;
and.b32 %r365, %r992, %r991;
shr.u32 %r366, %r365, 24;
setp.eq.s32 %p149, %r366, %r355;
@%p149 bra $L__BB1_215;
bra.uni $L__BB1_214;
$L__BB1_215:
add.s32 %r368, %r1488, 1;
ld.shared.u8 %r1479, [%r1488];
mov.u32 %r1488, %r368;
bra.uni $L__BB1_216;
$L__BB1_214:
add.s32 %r1479, %r366, %r305;
$L__BB1_216:
shr.u32 %r993, %r365, 15;
and.b32 %r994, %r993, 130816;
or.b32 %r995, %r1479, %r994;
and.b32 %r996, %r365, 8388607;
bfi.b32 %r997, %r995, %r996, 23, 9;
shl.b32 %r998, %r1476, 2;
add.s32 %r372, %r469, %r998;
st.shared.u32 [%r372], %r997;
add.s32 %r1484, %r1476, 128;
setp.eq.s32 %p150, %r361, 1;
@%p150 bra $L__BB1_229;
cvt.u32.u64 %r1350, %rd365;
and.b32 %r1349, %r1350, 255;
add.s32 %r1348, %r1349, 24;
mul.lo.s32 %r1347, %r1476, %r1348;
shl.b32 %r374, %r1348, 7;
add.s32 %r375, %r1347, %r374;
and.b32 %r376, %r375, 63;
shr.u32 %r1000, %r375, 3;
and.b32 %r1001, %r1000, 536870904;
add.s32 %r1003, %r469, %r1001;
ld.shared.u64 %rd411, [%r1003+8200];
shr.u64 %rd525, %rd411, %r376;
add.s32 %r1004, %r376, %r1348;
setp.lt.u32 %p151, %r1004, 65;
@%p151 bra $L__BB1_219;
mov.u32 %r1005, 64;
sub.s32 %r1006, %r1005, %r376;
add.s32 %r1161, %r1003, 8200;
ld.shared.u64 %rd412, [%r1161+8];
shl.b64 %rd413, %rd412, %r1006;
or.b64 %rd525, %rd413, %rd525;
$L__BB1_219:
cvt.u32.u64 %r1008, %rd525;
and.b32 %r378, %r1008, %r991;
shr.u32 %r379, %r378, 24;
setp.eq.s32 %p152, %r379, %r355;
@%p152 bra $L__BB1_221;
bra.uni $L__BB1_220;
$L__BB1_221:
add.s32 %r381, %r1488, 1;
ld.shared.u8 %r1481, [%r1488];
mov.u32 %r1488, %r381;
bra.uni $L__BB1_222;
$L__BB1_220:
add.s32 %r1481, %r379, %r305;
$L__BB1_222:
shl.b32 %r1357, %r1476, 2;
add.s32 %r1356, %r469, %r1357;
shr.u32 %r1009, %r378, 15;
and.b32 %r1010, %r1009, 130816;
or.b32 %r1011, %r1481, %r1010;
and.b32 %r1012, %r378, 8388607;
bfi.b32 %r1013, %r1011, %r1012, 23, 9;
st.shared.u32 [%r1356+512], %r1013;
add.s32 %r1484, %r1476, 256;
setp.eq.s32 %p153, %r361, 2;
@%p153 bra $L__BB1_229;
cvt.u32.u64 %r1376, %rd365;
and.b32 %r1375, %r1376, 255;
add.s32 %r1374, %r1375, 24;
shl.b32 %r1364, %r1348, 7;
cvt.u32.u64 %r1363, %rd365;
and.b32 %r1362, %r1363, 255;
add.s32 %r1361, %r1362, 24;
shl.b32 %r1360, %r1361, 7;
mul.lo.s32 %r1359, %r1476, %r1361;
add.s32 %r1358, %r1359, %r1360;
add.s32 %r1014, %r1358, %r1360;
and.b32 %r386, %r1014, 63;
shr.u32 %r1015, %r1014, 3;
and.b32 %r1016, %r1015, 536870904;
add.s32 %r1018, %r469, %r1016;
ld.shared.u64 %rd414, [%r1018+8200];
shr.u64 %rd526, %rd414, %r386;
add.s32 %r1019, %r386, %r1374;
setp.lt.u32 %p154, %r1019, 65;
@%p154 bra $L__BB1_225;
mov.u32 %r1020, 64;
sub.s32 %r1021, %r1020, %r386;
add.s32 %r1162, %r1018, 8200;
ld.shared.u64 %rd415, [%r1162+8];
shl.b64 %rd416, %rd415, %r1021;
or.b64 %rd526, %rd416, %rd526;
$L__BB1_225:
cvt.u32.u64 %r1023, %rd526;
and.b32 %r388, %r1023, %r991;
shr.u32 %r389, %r388, 24;
setp.eq.s32 %p155, %r389, %r355;
@%p155 bra $L__BB1_227;
bra.uni $L__BB1_226;
$L__BB1_227:
add.s32 %r391, %r1488, 1;
ld.shared.u8 %r1483, [%r1488];
mov.u32 %r1488, %r391;
bra.uni $L__BB1_228;
$L__BB1_226:
add.s32 %r1483, %r389, %r305;
$L__BB1_228:
shl.b32 %r1366, %r1476, 2;
add.s32 %r1365, %r469, %r1366;
shr.u32 %r1024, %r388, 15;
and.b32 %r1025, %r1024, 130816;
or.b32 %r1026, %r1483, %r1025;
and.b32 %r1027, %r388, 8388607;
bfi.b32 %r1028, %r1026, %r1027, 23, 9;
st.shared.u32 [%r1365+1024], %r1028;
add.s32 %r1484, %r1476, 384;
$L__BB1_229:
setp.lt.u32 %p156, %r360, 384;
@%p156 bra $L__BB1_252;
cvt.u32.u64 %r1379, %rd365;
and.b32 %r1378, %r1379, 255;
add.s32 %r1377, %r1378, 24;
cvt.u32.u64 %r1352, %rd365;
add.s32 %r1351, %r1352, 24;
mul.lo.s32 %r1029, %r1351, %r1484;
and.b32 %r1030, %r1029, 63;
add.s32 %r399, %r1030, %r1377;
mov.u32 %r1031, 64;
sub.s32 %r1032, %r1031, %r1030;
cvt.u64.u32 %rd160, %r1032;
shl.b32 %r1033, %r1484, 2;
add.s32 %r1489, %r469, %r1033;
$L__BB1_231:
cvt.u32.u64 %r1373, %rd365;
and.b32 %r1372, %r1373, 255;
add.s32 %r1371, %r1372, 24;
cvt.u64.u32 %rd482, %r1030;
mul.lo.s32 %r404, %r1484, %r1371;
shr.u32 %r1035, %r404, 3;
and.b32 %r1036, %r1035, 536870904;
add.s32 %r1038, %r469, %r1036;
ld.shared.u64 %rd417, [%r1038+8200];
cvt.u32.u64 %r1039, %rd482;
shr.u64 %rd527, %rd417, %r1039;
setp.lt.u32 %p157, %r399, 65;
@%p157 bra $L__BB1_233;
add.s32 %r1163, %r1038, 8200;
ld.shared.u64 %rd418, [%r1163+8];
cvt.u32.u64 %r1040, %rd160;
shl.b64 %rd419, %rd418, %r1040;
or.b64 %rd527, %rd419, %rd527;
$L__BB1_233:
cvt.u32.u64 %r1041, %rd149;
cvt.u32.u64 %r1042, %rd527;
and.b32 %r406, %r1042, %r1041;
shr.u32 %r407, %r406, 24;
setp.eq.s32 %p158, %r407, %r355;
@%p158 bra $L__BB1_235;
bra.uni $L__BB1_234;
$L__BB1_235:
add.s32 %r409, %r1488, 1;
ld.shared.u8 %r1491, [%r1488];
mov.u32 %r1488, %r409;
bra.uni $L__BB1_236;
$L__BB1_234:
add.s32 %r1491, %r407, %r305;
$L__BB1_236:
cvt.u32.u64 %r1370, %rd365;
and.b32 %r1369, %r1370, 255;
add.s32 %r1368, %r1369, 24;
mul.lo.s32 %r1367, %r1484, %r1368;
shr.u32 %r1043, %r406, 15;
and.b32 %r1044, %r1043, 130816;
or.b32 %r1045, %r1491, %r1044;
and.b32 %r1046, %r406, 8388607;
bfi.b32 %r1047, %r1045, %r1046, 23, 9;
st.shared.u32 [%r1489], %r1047;
shl.b32 %r413, %r1368, 7;
add.s32 %r414, %r1367, %r413;
shr.u32 %r1048, %r414, 3;
and.b32 %r1049, %r1048, 536870904;
add.s32 %r1051, %r469, %r1049;
ld.shared.u64 %rd420, [%r1051+8200];
shr.u64 %rd528, %rd420, %r1039;
@%p157 bra $L__BB1_238;
add.s32 %r1164, %r1051, 8200;
ld.shared.u64 %rd421, [%r1164+8];
cvt.u32.u64 %r1053, %rd160;
shl.b64 %rd422, %rd421, %r1053;
or.b64 %rd528, %rd422, %rd528;
$L__BB1_238:
cvt.u32.u64 %r1055, %rd528;
and.b32 %r416, %r1055, %r1041;
shr.u32 %r417, %r416, 24;
setp.eq.s32 %p160, %r417, %r355;
@%p160 bra $L__BB1_240;
bra.uni $L__BB1_239;
$L__BB1_240:
add.s32 %r419, %r1488, 1;
ld.shared.u8 %r1493, [%r1488];
mov.u32 %r1488, %r419;
bra.uni $L__BB1_241;
$L__BB1_239:
add.s32 %r1493, %r417, %r305;
$L__BB1_241:
shl.b32 %r1386, %r1368, 7;
cvt.u32.u64 %r1385, %rd365;
and.b32 %r1384, %r1385, 255;
add.s32 %r1383, %r1384, 24;
shl.b32 %r1382, %r1383, 7;
mul.lo.s32 %r1381, %r1484, %r1383;
add.s32 %r1380, %r1381, %r1382;
shr.u32 %r1056, %r416, 15;
and.b32 %r1057, %r1056, 130816;
or.b32 %r1058, %r1493, %r1057;
and.b32 %r1059, %r416, 8388607;
bfi.b32 %r1060, %r1058, %r1059, 23, 9;
st.shared.u32 [%r1489+512], %r1060;
add.s32 %r423, %r1380, %r1382;
shr.u32 %r1061, %r423, 3;
and.b32 %r1062, %r1061, 536870904;
add.s32 %r1064, %r469, %r1062;
ld.shared.u64 %rd423, [%r1064+8200];
shr.u64 %rd529, %rd423, %r1039;
@%p157 bra $L__BB1_243;
add.s32 %r1165, %r1064, 8200;
ld.shared.u64 %rd424, [%r1165+8];
cvt.u32.u64 %r1066, %rd160;
shl.b64 %rd425, %rd424, %r1066;
or.b64 %rd529, %rd425, %rd529;
$L__BB1_243:
cvt.u32.u64 %r1068, %rd529;
and.b32 %r425, %r1068, %r1041;
shr.u32 %r426, %r425, 24;
setp.eq.s32 %p162, %r426, %r355;
@%p162 bra $L__BB1_245;
bra.uni $L__BB1_244;
$L__BB1_245:
add.s32 %r428, %r1488, 1;
ld.shared.u8 %r1495, [%r1488];
mov.u32 %r1488, %r428;
bra.uni $L__BB1_246;
$L__BB1_244:
add.s32 %r1495, %r426, %r305;
$L__BB1_246:
cvt.u32.u64 %r1390, %rd365;
and.b32 %r1389, %r1390, 255;
add.s32 %r1388, %r1389, 24;
shl.b32 %r1387, %r1388, 7;
shr.u32 %r1069, %r425, 15;
and.b32 %r1070, %r1069, 130816;
or.b32 %r1071, %r1495, %r1070;
and.b32 %r1072, %r425, 8388607;
bfi.b32 %r1073, %r1071, %r1072, 23, 9;
st.shared.u32 [%r1489+1024], %r1073;
add.s32 %r1074, %r423, %r1387;
shr.u32 %r1075, %r1074, 3;
and.b32 %r1076, %r1075, 536870904;
add.s32 %r1078, %r469, %r1076;
ld.shared.u64 %rd426, [%r1078+8200];
shr.u64 %rd530, %rd426, %r1039;
@%p157 bra $L__BB1_248;
add.s32 %r1166, %r1078, 8200;
ld.shared.u64 %rd427, [%r1166+8];
cvt.u32.u64 %r1080, %rd160;
shl.b64 %rd428, %rd427, %r1080;
or.b64 %rd530, %rd428, %rd530;
$L__BB1_248:
cvt.u32.u64 %r1082, %rd530;
and.b32 %r433, %r1082, %r1041;
shr.u32 %r434, %r433, 24;
setp.eq.s32 %p164, %r434, %r355;
@%p164 bra $L__BB1_250;
bra.uni $L__BB1_249;
$L__BB1_250:
add.s32 %r436, %r1488, 1;
ld.shared.u8 %r1497, [%r1488];
mov.u32 %r1488, %r436;
bra.uni $L__BB1_251;
$L__BB1_249:
add.s32 %r1497, %r434, %r305;
$L__BB1_251:
shr.u32 %r1083, %r433, 15;
and.b32 %r1084, %r1083, 130816;
or.b32 %r1085, %r1497, %r1084;
and.b32 %r1086, %r433, 8388607;
bfi.b32 %r1087, %r1085, %r1086, 23, 9;
add.s32 %r440, %r1489, 2048;
st.shared.u32 [%r1489+1536], %r1087;
add.s32 %r1484, %r1484, 512;
setp.lt.u32 %p165, %r1484, 2048;
mov.u32 %r1489, %r440;
@%p165 bra $L__BB1_231;
$L__BB1_252:
add.s32 %r1476, %r1476, 1;
setp.lt.u32 %p166, %r1476, %r3;
add.s32 %r1475, %r1475, 1;
@%p166 bra $L__BB1_209;
$L__BB1_266:
shr.u64 %rd473, %rd184, 13;
ld.param.u64 %rd472, [ferry_decode_blocks_param_0+8];
ld.param.u64 %rd471, [ferry_decode_blocks_param_0+24];
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r469;
cvta.shared.u64 %rd470, %tmp; }
shl.b64 %rd469, %rd483, 13;
add.s64 %rd468, %rd469, %rd184;
and.b64 %rd467, %rd468, -8192;
bar.sync 0;
sub.s64 %rd450, %rd184, %rd467;
min.u64 %rd451, %rd450, 8192;
cvt.u32.u64 %r1117, %rd451;
setp.eq.s64 %p175, %rd483, 0;
selp.b32 %r1118, %r1117, 0, %p175;
cvt.u64.u32 %rd452, %r1118;
add.s64 %rd454, %rd470, %rd452;
sub.s64 %rd455, %rd467, %rd184;
add.s64 %rd456, %rd455, %rd452;
add.s64 %rd457, %rd471, %rd456;
sub.s64 %rd458, %rd472, %rd467;
min.u64 %rd459, %rd458, 8192;
cvt.u32.u64 %r1120, %rd459;
sub.s32 %r1121, %r1120, %r1118;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd454;
.param .b64 param1;
st.param.b64 [param1+0], %rd457;
.param .b32 param2;
st.param.b32 [param2+0], %r1121;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bar.sync 0;
mov.u32 %r1122, %nctaid.x;
cvt.u64.u32 %rd460, %r1122;
add.s64 %rd483, %rd483, %rd460;
mov.u64 %rd462, 1;
sub.s64 %rd463, %rd462, %rd473;
add.s64 %rd466, %rd463, %rd194;
setp.lt.u64 %p176, %rd483, %rd466;
@%p176 bra $L__BB1_2;
$L__BB1_267:
ret;
}
.func _ZN5ferry6detail20copy_by_thread_blockEPKvPvj(
.param .b64 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_0,
.param .b64 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_1,
.param .b32 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_2
)
{
.reg .pred %p<33>;
.reg .b16 %rs<17>;
.reg .b32 %r<133>;
.reg .b64 %rd<66>;
ld.param.u64 %rd14, [_ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_0];
ld.param.u64 %rd15, [_ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_1];
ld.param.u32 %r70, [_ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_2];
or.b64 %rd16, %rd15, %rd14;
cvt.u64.u32 %rd17, %r70;
or.b64 %rd1, %rd16, %rd17;
and.b64 %rd18, %rd1, 15;
setp.eq.s64 %p1, %rd18, 0;
@%p1 bra $L__BB2_40;
and.b64 %rd19, %rd1, 3;
setp.eq.s64 %p2, %rd19, 0;
@%p2 bra $L__BB2_21;
mov.u32 %r1, %tid.x;
setp.ge.u32 %p3, %r1, %r70;
@%p3 bra $L__BB2_59;
add.s32 %r110, %r1, 384;
$L__BB2_4:
.pragma "nounroll";
add.s32 %r4, %r110, -384;
setp.ge.u32 %p4, %r4, %r70;
mov.u16 %rs14, 0;
mov.u16 %rs13, %rs14;
@%p4 bra $L__BB2_6;
cvt.u64.u32 %rd20, %r4;
add.s64 %rd21, %rd14, %rd20;
ld.u8 %rs13, [%rd21];
$L__BB2_6:
add.s32 %r5, %r110, -256;
add.s32 %r6, %r4, 128;
setp.ge.u32 %p5, %r6, %r70;
@%p5 bra $L__BB2_8;
cvt.u64.u32 %rd22, %r5;
add.s64 %rd23, %rd14, %rd22;
ld.u8 %rs14, [%rd23];
$L__BB2_8:
add.s32 %r7, %r110, -128;
add.s32 %r8, %r6, 128;
setp.ge.u32 %p6, %r8, %r70;
mov.u16 %rs16, 0;
mov.u16 %rs15, %rs16;
@%p6 bra $L__BB2_10;
cvt.u64.u32 %rd24, %r7;
add.s64 %rd25, %rd14, %rd24;
ld.u8 %rs15, [%rd25];
$L__BB2_10:
setp.ge.u32 %p7, %r110, %r70;
@%p7 bra $L__BB2_12;
cvt.u64.u32 %rd26, %r110;
add.s64 %rd27, %rd14, %rd26;
ld.u8 %rs16, [%rd27];
$L__BB2_12:
@%p4 bra $L__BB2_14;
cvt.u64.u32 %rd28, %r4;
add.s64 %rd29, %rd15, %rd28;
st.u8 [%rd29], %rs13;
$L__BB2_14:
@%p5 bra $L__BB2_16;
cvt.u64.u32 %rd30, %r5;
add.s64 %rd31, %rd15, %rd30;
st.u8 [%rd31], %rs14;
$L__BB2_16:
@%p6 bra $L__BB2_18;
cvt.u64.u32 %rd32, %r7;
add.s64 %rd33, %rd15, %rd32;
st.u8 [%rd33], %rs15;
$L__BB2_18:
@%p7 bra $L__BB2_20;
cvt.u64.u32 %rd34, %r110;
add.s64 %rd35, %rd15, %rd34;
st.u8 [%rd35], %rs16;
$L__BB2_20:
add.s32 %r9, %r110, 512;
add.s32 %r71, %r110, 128;
setp.lt.u32 %p12, %r71, %r70;
mov.u32 %r110, %r9;
@%p12 bra $L__BB2_4;
bra.uni $L__BB2_59;
$L__BB2_40:
shr.u32 %r28, %r70, 4;
mov.u32 %r29, %tid.x;
setp.ge.u32 %p23, %r29, %r28;
@%p23 bra $L__BB2_59;
add.s32 %r116, %r29, 384;
mul.wide.u32 %rd49, %r29, 16;
add.s64 %rd65, %rd15, %rd49;
add.s64 %rd64, %rd14, %rd49;
$L__BB2_42:
.pragma "nounroll";
add.s32 %r32, %r116, -384;
setp.ge.u32 %p24, %r32, %r28;
mov.u32 %r121, 0;
mov.u32 %r117, %r121;
mov.u32 %r118, %r121;
mov.u32 %r119, %r121;
mov.u32 %r120, %r121;
@%p24 bra $L__BB2_44;
ld.v4.u32 {%r120, %r119, %r118, %r117}, [%rd64];
$L__BB2_44:
add.s32 %r41, %r116, -256;
add.s32 %r42, %r32, 128;
setp.ge.u32 %p25, %r42, %r28;
mov.u32 %r122, %r121;
mov.u32 %r123, %r121;
mov.u32 %r124, %r121;
@%p25 bra $L__BB2_46;
mul.wide.u32 %rd50, %r41, 16;
add.s64 %rd51, %rd14, %rd50;
ld.v4.u32 {%r124, %r123, %r122, %r121}, [%rd51];
$L__BB2_46:
add.s32 %r51, %r116, -128;
add.s32 %r52, %r42, 128;
setp.ge.u32 %p26, %r52, %r28;
mov.u32 %r129, 0;
mov.u32 %r125, %r129;
mov.u32 %r126, %r129;
mov.u32 %r127, %r129;
mov.u32 %r128, %r129;
@%p26 bra $L__BB2_48;
mul.wide.u32 %rd52, %r51, 16;
add.s64 %rd53, %rd14, %rd52;
ld.v4.u32 {%r128, %r127, %r126, %r125}, [%rd53];
$L__BB2_48:
setp.ge.u32 %p27, %r116, %r28;
mov.u32 %r130, %r129;
mov.u32 %r131, %r129;
mov.u32 %r132, %r129;
@%p27 bra $L__BB2_50;
mul.wide.u32 %rd54, %r116, 16;
add.s64 %rd55, %rd14, %rd54;
ld.v4.u32 {%r132, %r131, %r130, %r129}, [%rd55];
$L__BB2_50:
@%p24 bra $L__BB2_52;
st.v4.u32 [%rd65], {%r120, %r119, %r118, %r117};
$L__BB2_52:
@%p25 bra $L__BB2_54;
mul.wide.u32 %rd56, %r41, 16;
add.s64 %rd57, %rd15, %rd56;
st.v4.u32 [%rd57], {%r124, %r123, %r122, %r121};
$L__BB2_54:
@%p26 bra $L__BB2_56;
mul.wide.u32 %rd58, %r51, 16;
add.s64 %rd59, %rd15, %rd58;
st.v4.u32 [%rd59], {%r128, %r127, %r126, %r125};
$L__BB2_56:
@%p27 bra $L__BB2_58;
mul.wide.u32 %rd60, %r116, 16;
add.s64 %rd61, %rd15, %rd60;
st.v4.u32 [%rd61], {%r132, %r131, %r130, %r129};
$L__BB2_58:
add.s32 %r69, %r116, 512;
add.s64 %rd65, %rd65, 8192;
add.s64 %rd64, %rd64, 8192;
add.s32 %r109, %r116, 128;
setp.lt.u32 %p32, %r109, %r28;
mov.u32 %r116, %r69;
@%p32 bra $L__BB2_42;
bra.uni $L__BB2_59;
$L__BB2_21:
shr.u32 %r10, %r70, 2;
mov.u32 %r11, %tid.x;
setp.ge.u32 %p13, %r11, %r10;
@%p13 bra $L__BB2_59;
add.s32 %r111, %r11, 384;
mul.wide.u32 %rd36, %r11, 4;
add.s64 %rd63, %rd15, %rd36;
add.s64 %rd62, %rd14, %rd36;
$L__BB2_23:
.pragma "nounroll";
add.s32 %r14, %r111, -384;
setp.ge.u32 %p14, %r14, %r10;
mov.u32 %r113, 0;
mov.u32 %r112, %r113;
@%p14 bra $L__BB2_25;
ld.u32 %r112, [%rd62];
$L__BB2_25:
add.s32 %r17, %r111, -256;
add.s32 %r18, %r14, 128;
setp.ge.u32 %p15, %r18, %r10;
@%p15 bra $L__BB2_27;
mul.wide.u32 %rd37, %r17, 4;
add.s64 %rd38, %rd14, %rd37;
ld.u32 %r113, [%rd38];
$L__BB2_27:
add.s32 %r21, %r111, -128;
add.s32 %r22, %r18, 128;
setp.ge.u32 %p16, %r22, %r10;
mov.u32 %r115, 0;
mov.u32 %r114, %r115;
@%p16 bra $L__BB2_29;
mul.wide.u32 %rd39, %r21, 4;
add.s64 %rd40, %rd14, %rd39;
ld.u32 %r114, [%rd40];
$L__BB2_29:
setp.ge.u32 %p17, %r111, %r10;
@%p17 bra $L__BB2_31;
mul.wide.u32 %rd41, %r111, 4;
add.s64 %rd42, %rd14, %rd41;
ld.u32 %r115, [%rd42];
$L__BB2_31:
@%p14 bra $L__BB2_33;
st.u32 [%rd63], %r112;
$L__BB2_33:
@%p15 bra $L__BB2_35;
mul.wide.u32 %rd43, %r17, 4;
add.s64 %rd44, %rd15, %rd43;
st.u32 [%rd44], %r113;
$L__BB2_35:
@%p16 bra $L__BB2_37;
mul.wide.u32 %rd45, %r21, 4;
add.s64 %rd46, %rd15, %rd45;
st.u32 [%rd46], %r114;
$L__BB2_37:
@%p17 bra $L__BB2_39;
mul.wide.u32 %rd47, %r111, 4;
add.s64 %rd48, %rd15, %rd47;
st.u32 [%rd48], %r115;
$L__BB2_39:
add.s32 %r27, %r111, 512;
add.s64 %rd63, %rd63, 2048;
add.s64 %rd62, %rd62, 2048;
add.s32 %r76, %r111, 128;
setp.lt.u32 %p22, %r76, %r10;
mov.u32 %r111, %r27;
@%p22 bra $L__BB2_23;
$L__BB2_59:
ret;
}
.func (.param .align 8 .b8 func_retval0[16]) _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl(
.param .b32 _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_0,
.param .b64 _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_1
)
{
.reg .pred %p<49>;
.reg .b16 %rs<2>;
.reg .b32 %r<39>;
.reg .b64 %rd<56>;
.shared .align 8 .b8 _ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp[32];
ld.param.u8 %rs1, [_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_0];
ld.param.u64 %rd3, [_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_1];
mov.u32 %r1, %tid.x;
and.b32 %r2, %r1, 31;
mov.b64 {%r3,%r4}, %rd3;
mov.u32 %r27, 0;
mov.u32 %r28, 1;
mov.u32 %r29, -1;
shfl.sync.up.b32 %r6|%p1, %r4, %r28, %r27, %r29;
shfl.sync.up.b32 %r5|%p2, %r3, %r28, %r27, %r29;
mov.b64 %rd4, {%r5,%r6};
setp.eq.s32 %p3, %r2, 0;
add.s64 %rd15, %rd4, %rd3;
setp.lt.s64 %p4, %rd4, %rd3;
setp.eq.s16 %p5, %rs1, 1;
xor.pred %p6, %p5, %p4;
selp.b64 %rd16, %rd3, %rd4, %p6;
setp.eq.s16 %p7, %rs1, 0;
selp.b64 %rd17, %rd15, %rd16, %p7;
selp.b64 %rd5, %rd3, %rd17, %p3;
mov.b64 {%r7,%r8}, %rd5;
mov.u32 %r30, 2;
shfl.sync.up.b32 %r10|%p8, %r8, %r30, %r27, %r29;
shfl.sync.up.b32 %r9|%p9, %r7, %r30, %r27, %r29;
mov.b64 %rd6, {%r9,%r10};
setp.lt.u32 %p10, %r2, 2;
add.s64 %rd18, %rd6, %rd5;
setp.lt.s64 %p11, %rd6, %rd5;
xor.pred %p12, %p5, %p11;
selp.b64 %rd19, %rd5, %rd6, %p12;
selp.b64 %rd20, %rd18, %rd19, %p7;
selp.b64 %rd7, %rd5, %rd20, %p10;
mov.b64 {%r11,%r12}, %rd7;
mov.u32 %r31, 4;
shfl.sync.up.b32 %r14|%p13, %r12, %r31, %r27, %r29;
shfl.sync.up.b32 %r13|%p14, %r11, %r31, %r27, %r29;
mov.b64 %rd8, {%r13,%r14};
setp.lt.u32 %p15, %r2, 4;
add.s64 %rd21, %rd8, %rd7;
setp.lt.s64 %p16, %rd8, %rd7;
xor.pred %p17, %p5, %p16;
selp.b64 %rd22, %rd7, %rd8, %p17;
selp.b64 %rd23, %rd21, %rd22, %p7;
selp.b64 %rd9, %rd7, %rd23, %p15;
mov.b64 {%r15,%r16}, %rd9;
mov.u32 %r32, 8;
shfl.sync.up.b32 %r18|%p18, %r16, %r32, %r27, %r29;
shfl.sync.up.b32 %r17|%p19, %r15, %r32, %r27, %r29;
mov.b64 %rd10, {%r17,%r18};
setp.lt.u32 %p20, %r2, 8;
add.s64 %rd24, %rd10, %rd9;
setp.lt.s64 %p21, %rd10, %rd9;
xor.pred %p22, %p5, %p21;
selp.b64 %rd25, %rd9, %rd10, %p22;
selp.b64 %rd26, %rd24, %rd25, %p7;
selp.b64 %rd11, %rd9, %rd26, %p20;
mov.b64 {%r19,%r20}, %rd11;
mov.u32 %r33, 16;
shfl.sync.up.b32 %r22|%p23, %r20, %r33, %r27, %r29;
shfl.sync.up.b32 %r21|%p24, %r19, %r33, %r27, %r29;
mov.b64 %rd12, {%r21,%r22};
setp.lt.u32 %p25, %r2, 16;
add.s64 %rd27, %rd12, %rd11;
setp.lt.s64 %p26, %rd12, %rd11;
xor.pred %p27, %p5, %p26;
selp.b64 %rd28, %rd11, %rd12, %p27;
selp.b64 %rd29, %rd27, %rd28, %p7;
selp.b64 %rd13, %rd11, %rd29, %p25;
mov.b64 {%r23,%r24}, %rd13;
shfl.sync.up.b32 %r26|%p28, %r24, %r28, %r27, %r29;
shfl.sync.up.b32 %r25|%p29, %r23, %r28, %r27, %r29;
mov.b64 %rd14, {%r25,%r26};
bar.sync 0;
setp.eq.s32 %p30, %r2, 31;
@%p30 bra $L__BB3_1;
bra.uni $L__BB3_2;
$L__BB3_1:
shr.u32 %r34, %r1, 2;
and.b32 %r35, %r34, 1073741816;
mov.u32 %r36, _ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp;
add.s32 %r37, %r36, %r35;
st.shared.u64 [%r37], %rd13;
$L__BB3_2:
bar.sync 0;
selp.b64 %rd30, 0, %rd14, %p3;
shr.u32 %r38, %r1, 5;
setp.eq.s32 %p32, %r38, 1;
ld.shared.u64 %rd31, [_ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp];
add.s64 %rd32, %rd30, %rd31;
setp.lt.s64 %p33, %rd31, %rd30;
xor.pred %p35, %p5, %p33;
selp.b64 %rd33, %rd30, %rd31, %p35;
selp.b64 %rd34, %rd32, %rd33, %p7;
selp.b64 %rd35, %rd34, %rd30, %p32;
ld.shared.u64 %rd36, [_ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp+8];
add.s64 %rd37, %rd36, %rd31;
setp.lt.s64 %p37, %rd31, %rd36;
xor.pred %p38, %p5, %p37;
selp.b64 %rd38, %rd36, %rd31, %p38;
selp.b64 %rd39, %rd37, %rd38, %p7;
setp.eq.s32 %p39, %r38, 2;
add.s64 %rd40, %rd35, %rd37;
setp.lt.s64 %p40, %rd39, %rd35;
xor.pred %p41, %p5, %p40;
selp.b64 %rd41, %rd35, %rd39, %p41;
selp.b64 %rd42, %rd40, %rd41, %p7;
selp.b64 %rd43, %rd42, %rd35, %p39;
ld.shared.u64 %rd44, [_ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp+16];
add.s64 %rd45, %rd44, %rd37;
setp.lt.s64 %p42, %rd39, %rd44;
xor.pred %p43, %p5, %p42;
selp.b64 %rd46, %rd44, %rd39, %p43;
selp.b64 %rd47, %rd45, %rd46, %p7;
setp.eq.s32 %p44, %r38, 3;
add.s64 %rd48, %rd43, %rd45;
setp.lt.s64 %p45, %rd47, %rd43;
xor.pred %p46, %p5, %p45;
selp.b64 %rd49, %rd43, %rd47, %p46;
selp.b64 %rd50, %rd48, %rd49, %p7;
ld.shared.u64 %rd51, [_ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp+24];
add.s64 %rd52, %rd51, %rd45;
setp.lt.s64 %p47, %rd47, %rd51;
xor.pred %p48, %p5, %p47;
selp.b64 %rd53, %rd51, %rd47, %p48;
selp.b64 %rd54, %rd52, %rd53, %p7;
selp.b64 %rd55, %rd50, %rd43, %p44;
st.param.b64 [func_retval0+0], %rd55;
st.param.b64 [func_retval0+8], %rd54;
ret;
}
)ptx";
// clang-format on

}  // namespace ferry::detail
